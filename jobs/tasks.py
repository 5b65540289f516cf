from celery import shared_task

from jobs.execution import claim, perform


@shared_task(name="jobs.run")
def run_job(job_id: int) -> None:
    if job := claim(job_id):
        perform(job)
