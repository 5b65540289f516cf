from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class SyncHandler(ASGIHandler):
    """Runs the middleware and the view in one visit to the request's thread.

    Every view is synchronous. Django's own handler would go there and back for each hook of each middleware,
    and with seven screens fetching at once every crossing waits its turn for the interpreter.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
