"""The web server: in this process, or in several children that share one socket."""

import gc
import multiprocessing
import os
import socket
import threading
from typing import Any

import uvicorn
from django.urls import get_resolver
from uvicorn.supervisors import Multiprocess

# A child that is importing on a busy machine is slow to answer, and must not be taken for hung.
CHILD_SILENCE_SECONDS = 60
# More than one page makes, so that most of them are freed before the collector looks.
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def prepare(processes: int) -> uvicorn.Config:
    config = uvicorn.Config(
        f"{__name__}:_application",
        factory=True,
        workers=processes,
        # Windows' default loop closes the listening socket when a phone drops out while it connects.
        loop="asyncio:SelectorEventLoop",
        lifespan="off",
        log_config=None,
        access_log=False,
        # The application knows which proxies to trust.
        proxy_headers=False,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=CHILD_SILENCE_SECONDS,
    )
    if processes == 1:
        config.load()
    return config


def run(config: uvicorn.Config, listener: socket.socket) -> None:
    if config.workers == 1:
        uvicorn.Server(config).run(sockets=[listener])
    else:
        Multiprocess(config, sockets=[listener]).run()


def _application() -> Any:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], name="parent", daemon=True).start()
    from drappello.asgi import application

    _spare_the_collector()
    return application


def _spare_the_collector() -> None:
    """All that loading has made lives for ever, and a full collection would stop every screen to walk it."""
    get_resolver().check()
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)


def _end_with(parent: multiprocessing.process.BaseProcess) -> None:
    """An orphan would hold the port against the next start."""
    parent.join()
    os._exit(1)
