import time
import uuid
from typing import Any, Self

import httpx

from benchmarks.rig.processes import until

PASSWORD = "three red dice on the table"
# As long as a live page waits.
TIMEOUT_SECONDS = 15
TRY_AGAIN = (429, 503)


class Unexpected(Exception):
    def __init__(self, response: httpx.Response) -> None:
        request = response.request
        super().__init__(f"{request.method} {request.url.path}: {response.status_code} {response.text[:400]}")
        self.response = response


class Client:
    """One device, with its cookies. Like a phone, it sends the same request again until it has an answer."""

    def __init__(self, url: str) -> None:
        self.url = url
        # It speaks plain HTTP, and loading the certificates would take most of its time.
        self.http = httpx.Client(base_url=url, timeout=TIMEOUT_SECONDS, trust_env=False, verify=False)
        self.writes_resent = 0
        self.slowest_seconds = 0.0

    @classmethod
    def first_account(cls, url: str, setup_path: str, name: str = "Marta") -> Self:
        client = cls(url)
        client.page(setup_path)
        client.submit(setup_path, name=name, password=PASSWORD)
        return client

    def another_device(self, url: str | None = None) -> Self:
        """Signed in as the same person, and maybe at another web process."""
        twin = type(self)(url or self.url)
        twin.http.cookies = httpx.Cookies(self.http.cookies)
        return twin

    def send(self, method: str, path: str, **options: Any) -> httpx.Response:
        tries = 0

        def once() -> httpx.Response | None:
            nonlocal tries
            tries += 1
            began = time.monotonic()
            try:
                response = self.http.request(method, path, **options)
            except httpx.TransportError:
                return None
            finally:
                self.slowest_seconds = max(self.slowest_seconds, time.monotonic() - began)
            return None if response.status_code in TRY_AGAIN else response

        response = until(once, f"an answer to {method} {path}")
        self.writes_resent += method != "GET" and tries > 1
        if response.is_error:
            raise Unexpected(response)
        return response

    def page(self, path: str) -> str:
        return self.send("GET", path, follow_redirects=True).text

    def submit(self, path: str, /, **fields: object) -> httpx.Response:
        form = fields | {"csrfmiddlewaretoken": self.http.cookies["drappello_csrf"]}
        return self.send("POST", path, data=form)

    def read(self, route: str) -> Any:
        return self.send("GET", f"/api/v1/{route}").json()

    def write(self, route: str, method: str = "POST", /, **body: object) -> Any:
        headers = {"Idempotency-Key": uuid.uuid4().hex, "X-CSRFToken": self.http.cookies["drappello_csrf"]}
        return self.send(method, f"/api/v1/{route}", json=body, headers=headers).json()
