"""Uploaded pictures. Each becomes a new JPEG, upright and with no metadata, so no upload is ever served."""

from __future__ import annotations

import struct
import warnings
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from common import child_process
from common.forms.uploads import UploadInput

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.JpegImagePlugin import JpegImageFile

MOST_MEGABYTES = 50
MOST_MEGAPIXELS = 210
MOST_SIDE = 65_535
# An ordinary JPEG is decoded already reduced. Any other picture is decoded whole, and must fit in this.
MOST_DECODED_MEGABYTES = 270
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")

# Pillow's WebP decoder holds four copies of the picture.
_BYTES_TO_A_PIXEL = {"PNG": 4, "GIF": 2, "WEBP": 16}
_LIGHT_BYTES = 30 * 10**6
_PIXELS_TO_A_STRIP = 500_000
_EXIF = b"Exif\0\0"
# By EXIF's orientation.
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
_UNREADABLE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)

# Its warnings are of damaged EXIF and of size, and both are seen to here.
warnings.filterwarnings("ignore", module=r"PIL\.")


def too_heavy() -> str:
    return _("The picture must be %(most)s MB at most.") % {"most": MOST_MEGABYTES}


def _too_large(megapixels: float) -> ValidationError:
    wording = _("A picture of this kind must be %(most)s megapixels at most. Send a smaller copy of it.")
    return ValidationError(wording, "large", {"most": int(megapixels)})


def _unreadable() -> ValidationError:
    wording = _("This is not a picture that can be read. Use a JPEG, PNG, WebP or GIF file.")
    return ValidationError(wording, "unreadable")


def _open_jpeg(data: bytes) -> JpegImageFile:
    """`Image.open` would refuse the largest photos that phones take."""
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        return JpegImageFile(BytesIO(data))
    except SyntaxError:
        # Pillow gives up on a whole photo for a mistyped resolution, so it is shown the EXIF only afterwards.
        jpeg = JpegImageFile(BytesIO(data.replace(_EXIF, _EXIF.lower(), 1)))
        hidden = (content for _marker, content in jpeg.applist if content.startswith(_EXIF.lower()))
        jpeg.info["exif"] = _EXIF + next(hidden, b"")[len(_EXIF) :]
        return jpeg


def _open(data: bytes) -> Image:
    """Reads its headers alone."""
    from PIL import Image

    try:
        if data.startswith(b"\xff\xd8\xff"):
            return _open_jpeg(data)
        return Image.open(BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise _too_large(MOST_DECODED_MEGABYTES / max(_BYTES_TO_A_PIXEL.values())) from error
    except _UNREADABLE as error:
        raise _unreadable() from error


def _jpeg_bytes_to_a_pixel(jpeg: JpegImageFile, data: bytes) -> float:
    """One that comes in several scans is held whole, at two bytes a sample, until its last."""
    assert jpeg.fp is not None
    # The file has been read up to the end of its first scan's header, whose length tells its colours.
    one_scan = data.startswith(b"\xff\xda", jpeg.fp.tell() - 8 - 2 * jpeg.layers)
    if one_scan and not jpeg.info.get("progressive"):
        return 0
    samples = [across * down for _colour, across, down, _table in jpeg.layer]
    return 2 * sum(samples) / max([1, *samples])


def _bytes_to_decode(data: bytes) -> float:
    """Refuses a picture that would take too many."""
    from PIL.JpegImagePlugin import JpegImageFile

    with _open(data) as picture:
        if isinstance(picture, JpegImageFile):
            each = _jpeg_bytes_to_a_pixel(picture, data)
        else:
            each = _BYTES_TO_A_PIXEL[str(picture.format)]
        pixels, longest = picture.width * picture.height, max(picture.size)
    megapixels = min(MOST_MEGAPIXELS, MOST_DECODED_MEGABYTES / max(each, 1))
    if pixels > megapixels * 10**6:
        raise _too_large(megapixels)
    if longest > MOST_SIDE:
        raise _unreadable()
    return pixels * max(each, 1)


def _on_white(strip: Image) -> Image:
    from PIL import Image

    if strip.mode.startswith("I"):
        # Pillow would clip 16 bits of grey to 8, where they have to be scaled.
        strip = strip.convert("I").point(lambda value: value / 257).convert("L")
        strip.info.clear()
    strip = strip.convert("RGBA")
    flat = Image.new("RGB", strip.size, "white")
    flat.paste(strip, mask=strip)
    return flat


def _reduced(picture: Image, longest_side: int) -> Image:
    """A strip at a time, so that there is never a second copy at full size."""
    from PIL import Image

    scale = longest_side / max(picture.size)
    picture.draft("RGB", (ceil(picture.width * scale), ceil(picture.height * scale)))
    (width, height), factor = picture.size, max(1, max(picture.size) // longest_side)
    small = Image.new("RGB", (ceil(width / factor), ceil(height / factor)))
    rows = max(1, _PIXELS_TO_A_STRIP // width // factor) * factor
    for top in range(0, height, rows):
        strip = _on_white(picture.crop((0, top, width, min(height, top + rows))))
        small.paste(strip.reduce(factor), (0, top // factor))
    return small


def _turn(picture: Image) -> str | None:
    """Cameras and editors write all sorts into EXIF. What cannot be read leaves the picture as it is."""
    from PIL import ExifTags

    try:
        return _TURNS.get(int(picture.getexif().get(ExifTags.Base.Orientation, 1)))
    except (*_UNREADABLE, ArithmeticError):
        return None


def _as_jpeg(data: bytes, longest_side: int) -> bytes:
    from PIL.Image import Transpose

    original = _open(data)
    try:
        picture, turn = _reduced(original, longest_side), _turn(original)
    except _UNREADABLE as error:
        raise _unreadable() from error
    finally:
        original.close()
    picture.thumbnail((longest_side, longest_side))
    (picture.transpose(Transpose[turn]) if turn else picture).save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()


class PictureField(forms.FileField):
    def __init__(self, *, longest_side: int, **kwargs: Any) -> None:
        accept = ",".join(f"image/{name.lower()}" for name in FORMATS)
        super().__init__(widget=UploadInput(MOST_MEGABYTES, lazy(too_heavy, str)(), accept), **kwargs)
        self.longest_side = longest_side

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        if not upload:
            return None
        if upload.size > MOST_MEGABYTES * 2**20:
            raise ValidationError(too_heavy(), "heavy")
        content = upload.read()
        heavy = _bytes_to_decode(content) > _LIGHT_BYTES
        return child_process.run(_as_jpeg, content, self.longest_side, apart=heavy)
