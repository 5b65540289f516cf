"""The Celery app. Other code reaches it through `jobs`."""

import os
import ssl

from celery import Celery
from django.conf import settings

# Celery prefers these to its configuration, and on this computer they are meant for some other program.
for name in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"):
    os.environ.pop(f"CELERY_{name}", None)

app = Celery("drappello")
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_transport_options=(
        # A request must not wait for a Redis that is down: the sweep sends its job later.
        {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}
        if settings.REDIS_URL
        else {"polling_interval": 0.05}
    ),
    # Unless it is told to, kombu accepts any certificate.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss://") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_connection_max_retries=None,
    task_publish_retry=False,
    task_ignore_result=True,
    # Any limit stalls the threads pool, whose acknowledgements wait for the consumer's next wake-up.
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
)
app.set_default()
