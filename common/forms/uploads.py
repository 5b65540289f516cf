from typing import Any

from django import forms


class UploadInput(forms.FileInput):
    """With upload.js, which refuses a file that is too large before it is sent, and shows one being sent."""

    template_name = "common/_upload.html"

    def __init__(self, megabytes: int, too_heavy: object, accept: str = "") -> None:
        attrs: dict[str, Any] = {"data-most-bytes": megabytes * 2**20, "data-too-heavy": too_heavy}
        super().__init__(attrs | {"accept": accept or False})
