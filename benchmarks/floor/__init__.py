"""The product's own settings and routes, plus the least that a request which writes can cost."""

ENV = {"DJANGO_SETTINGS_MODULE": "benchmarks.floor.settings"}
PATH = "/floor/"
