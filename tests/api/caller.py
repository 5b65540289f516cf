"""A program with a token. Each answer that it gets is checked against the schema."""

import json
import re
from functools import cache, partialmethod

from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

from accounts import tokens


@cache
def schema():
    return SchemaGenerator().get_schema(public=True)


def _check(method, response):
    for template, operations in schema()["paths"].items():
        if (
            re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), response.request["PATH_INFO"])
            and method in operations
        ):
            promised = operations[method]["responses"][str(response.status_code)]
            if content := promised.get("content", {}).get("application/json"):
                whole = content["schema"] | {"components": schema()["components"]}
                Draft202012Validator(whole).validate(response.json())


class Caller:
    def __init__(self, user):
        self.headers = {"Accept-Language": "en"}
        if user:
            self.headers["Authorization"] = f"Bearer {tokens.issue(user, f'test {user.tokens.count()}')}"

    def send(self, method, path, body=None, *, key=None):
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        url = path if path.startswith("/") else f"/api/v1/{path}"
        response = Client(enforce_csrf_checks=True).generic(
            method.upper(), url, data, "application/json", headers=headers
        )
        _check(method, response)
        return response

    def ok(self, method, path, body=None, **more):
        response = self.send(method, path, body, **more)
        assert response.status_code < 300, response.text
        return response.json() if response.content else None

    def refused(self, method, path, body=None, **more):
        """The status, the code, and the names of any fields at fault."""
        response = self.send(method, path, body, **more)
        error = response.json()["error"]
        assert error["message"]
        return response.status_code, error["code"], *error.get("fields", ())

    get = partialmethod(ok, "get")
    post = partialmethod(ok, "post")
    put = partialmethod(ok, "put")
    patch = partialmethod(ok, "patch")
    delete = partialmethod(ok, "delete")
