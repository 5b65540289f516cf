from io import BytesIO
from typing import IO, Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


class PictureField(forms.FileField):
    """It cleans to a new JPEG, upright and with no metadata, so nothing that was uploaded is ever served."""

    widget = forms.FileInput
    default_error_messages = {
        "heavy": _("The picture must be %(most)s MB at most."),
        "large": _("The picture must be %(most)s megapixels at most."),
        "unreadable": _("This is not a picture that can be read. Use a JPEG, PNG, WebP or GIF file."),
    }

    def __init__(self, *, longest_side: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.longest_side = longest_side
        self.widget.attrs["accept"] = ",".join(f"image/{name.lower()}" for name in FORMATS)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        if not upload:
            return None
        if upload.size > MOST_MEGABYTES * 2**20:
            raise ValidationError(self.error_messages["heavy"], "heavy", {"most": MOST_MEGABYTES})
        return self._reencode(upload)

    def _reencode(self, upload: IO[bytes]) -> bytes:
        from PIL import Image, ImageOps

        too_large = ValidationError(self.error_messages["large"], "large", {"most": MOST_MEGAPIXELS})
        try:
            with Image.open(upload, formats=FORMATS) as original:
                if original.width * original.height > MOST_MEGAPIXELS * 10**6:
                    raise too_large
                original.draft("RGB", (self.longest_side, self.longest_side))
                picture = ImageOps.exif_transpose(original).convert("RGBA")
        except Image.DecompressionBombError as error:
            raise too_large from error
        except (OSError, SyntaxError, ValueError) as error:
            raise ValidationError(self.error_messages["unreadable"], "unreadable") from error
        picture.thumbnail((self.longest_side, self.longest_side))
        flat = Image.new("RGB", picture.size, "white")
        flat.paste(picture, mask=picture)
        flat.save(jpeg := BytesIO(), "JPEG", quality=85)
        return jpeg.getvalue()
