from drappello.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor.urls"
