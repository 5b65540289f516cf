"""Empty databases on the PostgreSQL and Redis that the test run was given."""

import os
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from redis import Redis


def given_services():
    postgres, redis = os.environ.get("DRAPPELLO_TEST_POSTGRES"), os.environ.get("DRAPPELLO_TEST_REDIS")
    if not (postgres and redis):
        pytest.skip("needs PostgreSQL and Redis: set DRAPPELLO_TEST_POSTGRES and DRAPPELLO_TEST_REDIS")
    return postgres, redis


@contextmanager
def fresh_services():
    postgres, redis = given_services()
    import psycopg

    name = f"drappello_{uuid.uuid4().hex}"
    number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    redis = urlsplit(redis)._replace(path=f"/{number}").geturl()
    with Redis.from_url(redis) as client:
        client.flushdb()
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(postgres)._replace(path=f"/{name}").geturl(), "REDIS_URL": redis}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
