from importlib import import_module

from django.apps import AppConfig


class DrappelloConfig(AppConfig):
    name = "drappello"

    def ready(self) -> None:
        import_module("drappello.celery")
        import_module("drappello.receivers")
