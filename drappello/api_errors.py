"""One shape for every error of the API."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

from battles.refusals import REFUSALS, describe
from engine.data.refusals import Code


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSALS):
        body = {
            "code": error.code,
            "message": describe(error),
            "overrulable": bool(getattr(error, "objection", None)),
        }
        return Response({"error": body}, status=403 if error.code == Code.WRONG_SEAT else 409)
    response = exception_handler(NotFound() if isinstance(error, Http404) else error, context)
    if response is not None:
        detail = (
            response.data.get("detail", response.data) if isinstance(response.data, dict) else response.data
        )
        response.data = {"error": {"code": getattr(detail, "code", "invalid"), "message": str(detail)}}
    return response
