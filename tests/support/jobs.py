from django.utils import timezone

from jobs.models import Job


def end_leases():
    Job.objects.update(due_at=timezone.now())
