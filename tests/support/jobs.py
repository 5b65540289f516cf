from django.utils import timezone

from jobs.models import Job
from jobs.tasks import run_job


def end_leases():
    Job.objects.update(due_at=timezone.now())


def run_pending(*, check=True):
    """Run pending jobs, and those they cause, through the Celery task. Returns them as they ended."""
    ran = {}
    while job := Job.objects.filter(status=Job.Status.PENDING).order_by("pk").first():
        Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
        run_job.apply(args=[job.pk], throw=True)
        job.refresh_from_db()
        assert not (check and job.error), f"{job}: {job.error}"
        ran[job.pk] = job
    return list(ran.values())
