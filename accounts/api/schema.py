"""The OpenAPI schema, from the endpoints' own types."""

import re
from http import HTTPStatus
from typing import Any

import msgspec
from django.http import HttpResponse
from drf_spectacular.openapi import AutoSchema

from accounts.api import receipts
from accounts.api.endpoints import Resource
from accounts.api.paging import Window

_TYPE = "x-type"
_KEY = {
    "in": "header",
    "name": receipts.HEADER,
    "description": "Sent again within a day, the request gets its first answer and changes nothing.",
    "schema": {"type": "string", "pattern": receipts.KEY},
}


class Problem(msgspec.Struct, omit_defaults=True):
    """`fields` comes with invalid input, and `overrulable` with a battle's refusal."""

    code: str
    message: str
    fields: dict[str, list[str]] | None = None
    overrulable: bool | None = None


class Failure(msgspec.Struct):
    error: Problem


def _json(type_: object) -> dict[str, Any]:
    return {"content": {"application/json": {_TYPE: type_}}}


def _success(status: int, type_: object) -> dict[str, Any]:
    content = {"content": {"*/*": {}}} if type_ is HttpResponse else _json(type_)
    return {"description": HTTPStatus(status).phrase} | ({} if status == 204 else content)


def _in_the_address(pattern: str) -> list[dict[str, Any]]:
    kinds = {"int": {"type": "integer", "minimum": 0}, "slug": {"type": "string", "pattern": "^[-\\w]+$"}}
    return [
        {"in": "path", "name": "id" if name == "pk" else name, "required": True, "schema": kinds[kind]}
        for kind, name in re.findall(r"<(\w+):(\w+)>", pattern)
    ]


def _window() -> list[dict[str, Any]]:
    fields = msgspec.json.schema(Window)["$defs"]["Window"]["properties"]
    return [{"in": "query", "name": name, "schema": schema} for name, schema in fields.items()]


class EndpointSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: Any
    ) -> dict[str, Any]:
        self.path, self.path_prefix, self.method, self.registry = path, path_prefix, method, registry
        assert isinstance(self.view, Resource)
        endpoint, writes = self.view.endpoints[method.lower()], method != "GET"
        types = endpoint.types
        refusals = (400, 401, 404, 429, *((403, 409, 415) if writes else ()))
        operation = {
            "operationId": endpoint.name,
            "description": endpoint.description,
            "tags": self.get_tags(),
            "security": self.get_auth(),
            "parameters": [
                *_in_the_address(path_regex),
                *(_window() if "pager" in types else ()),
                *([_KEY] if writes else ()),
            ],
            "responses": {str(endpoint.status): _success(endpoint.status, types["return"])}
            | {str(n): {"description": HTTPStatus(n).phrase} | _json(Failure) for n in sorted(refusals)},
        }
        if "body" in types:
            operation["requestBody"] = {"required": True} | _json(types["body"])
        return operation


def describe_types(result: dict[str, Any], **_generation: object) -> dict[str, Any]:
    """A postprocessing hook. The types are described all together, so that they share their components."""
    contents = [
        content
        for methods in result["paths"].values()
        for operation in methods.values()
        for part in (operation.get("requestBody", {}), *operation["responses"].values())
        for content in part.get("content", {}).values()
        if _TYPE in content
    ]
    schemas, components = msgspec.json.schema_components(
        [content.pop(_TYPE) for content in contents], ref_template="#/components/schemas/{name}"
    )
    for content, schema in zip(contents, schemas, strict=True):
        content["schema"] = schema
    result["components"]["schemas"] = msgspec.to_builtins(components)
    return result
