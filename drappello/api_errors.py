"""One shape for every error of the API."""

import logging
from typing import Any

import msgspec
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.api.schema import Failure, Problem
from drappello.outages import outage_behind
from engine.data.refusals import Code
from rulebook.refusals import REFUSALS, describe

logger = logging.getLogger(__name__)


def _body(problem: Problem) -> Any:
    return msgspec.to_builtins(Failure(problem))


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSALS):
        overrulable = bool(getattr(error, "objection", None))
        problem = Problem(str(error.code), describe(error), overrulable=overrulable)
        return Response(_body(problem), 403 if error.code == Code.WRONG_SEAT else 409)
    if outage := outage_behind(error):
        logger.error("%s: %s", outage.heading, error)
        return Response(_body(Problem(outage.code, outage.message)), outage.status)
    response = exception_handler(NotFound() if isinstance(error, Http404) else error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        fields = {name: [str(message) for message in found] for name, found in response.data.items()}
        response.data = _body(Problem("invalid", _("Some values are not valid."), fields))
    else:
        response.data = _body(Problem(response.data["detail"].code, str(response.data["detail"])))
    return response


@csrf_exempt
@login_not_required
def no_such_route(_request: HttpRequest) -> JsonResponse:
    message = _("The API has no such address. Addresses end with a slash.")
    return JsonResponse(_body(Problem("not_found", message)), status=404)
