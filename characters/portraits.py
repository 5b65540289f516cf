"""Framing a portrait: the square of a picture that is shown."""

from io import BytesIO
from typing import Annotated

from msgspec import Meta, Struct

PORTRAIT_SIDE = 640
# What is kept to frame again. A face is a small part of a standing figure.
WHOLE_SIDE = 1600
MOST_ZOOM = 500


class Frame(Struct, frozen=True):
    """All in percent. `across` and `down` place the square in the room that it leaves.

    It starts at the top, where a standing figure has its head.
    """

    zoom: Annotated[int, Meta(ge=100, le=MOST_ZOOM)] = 100
    across: Annotated[int, Meta(ge=0, le=100)] = 50
    down: Annotated[int, Meta(ge=0, le=100)] = 0


def framed(jpeg: bytes, frame: Frame) -> bytes:
    from PIL import Image

    with Image.open(BytesIO(jpeg), formats=("JPEG",)) as picture:
        side = max(1, min(picture.size) * 100 // frame.zoom)
        left, top = (picture.width - side) * frame.across // 100, (picture.height - side) * frame.down // 100
        square = picture.convert("RGB").crop((left, top, left + side, top + side))
    square.thumbnail((PORTRAIT_SIDE, PORTRAIT_SIDE))
    square.save(written := BytesIO(), "JPEG", quality=85)
    return written.getvalue()
