from celery import shared_task

from jobs import imports
from jobs.execution import claim, perform
from jobs.registry import handler

handler(imports.DISCARD, atomic=False)(imports.discard)


@shared_task(name="jobs.run")
def run_job(job_id: int) -> None:
    if job := claim(job_id):
        perform(job)
