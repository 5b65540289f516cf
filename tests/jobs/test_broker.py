"""How workers and requests reach Redis."""

import shutil
import subprocess

import pytest
from celery import current_app
from kombu import Connection

from benchmarks.rig.processes import Process, free_port
from jobs.celery_worker import run_worker
from jobs.registry import Queue


def test_after_a_long_outage_a_worker_still_tries_every_second(monkeypatch):
    slept, pauses, started = [], [], {}

    class Worker:
        def __init__(self, **options):
            started.update(options)

        def start(self):
            pass

    class BackAtLast(Connection):
        def _connection_factory(self):
            pauses.append(sum(slept))
            slept.clear()
            if len(pauses) <= 30:
                raise ConnectionRefusedError

        recoverable_connection_errors = (ConnectionRefusedError,)

    monkeypatch.setattr("kombu.utils.functional.sleep", slept.append)
    monkeypatch.setattr(current_app, "WorkController", Worker)
    run_worker(Queue.MAIN, on_ready=print)
    consumer = object.__new__(started["consumer_cls"])
    consumer.ensure_connected(BackAtLast("memory://"))
    assert pauses == [0] + [1] * 30


@pytest.mark.club
@pytest.mark.skipif(not (shutil.which("redis-server") and shutil.which("openssl")), reason="needs both")
def test_over_tls_the_broker_accepts_only_a_trusted_certificate_of_its_host(make_server, tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    options = ["--bind", "127.0.0.1", "--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
    files = ["--tls-cert-file", certificate, "--tls-key-file", key, "--save", ""]
    redis = Process(["redis-server", *options, *files], tmp_path / "redis.log")

    def connect(address):
        code = "from celery import current_app; current_app.connection_for_write().connect()"
        server = make_server(REDIS_URL=f"rediss://{address}")
        return server.command("shell", "--no-imports", "-c", code, check=False).stderr

    redis.start()
    try:
        redis.wait_for(lambda: "Ready to accept connections" in redis.output)
        assert "certificate verify failed" in connect(f"127.0.0.1:{port}/0")
        assert "mismatch" in connect(f"localhost:{port}/0?ssl_ca_certs={certificate}")
        assert connect(f"127.0.0.1:{port}/0?ssl_ca_certs={certificate}") == ""
    finally:
        redis.stop()
