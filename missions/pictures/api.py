"""Pictures under /api/v1/. Things name them by their `tag`."""

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.request import Request

from accounts.access import master
from accounts.api.endpoints import endpoint, route
from accounts.api.inputs import Body, invalid
from accounts.models import User
from common.pictures import PictureField
from missions.pictures.fields import may_use
from missions.pictures.services import SIDE, keep, response


class NewPicture(Body):
    """A JPEG, PNG, WebP or GIF file, in base64."""

    file: bytes


class PictureView(Struct):
    tag: str


def require_usable(user: User | None, tags: set[str], field: str) -> None:
    if not all(may_use(user, tag) for tag in tags - {""}):
        raise invalid(field, _("That picture is no longer there. Choose it again."))


@endpoint(master, 201)
def send_picture(user: User, body: NewPicture) -> PictureView:
    try:
        jpeg = PictureField(longest_side=SIDE).clean(SimpleUploadedFile("picture", body.file))
    except ValidationError as error:
        raise invalid("file", error.messages[0]) from error
    assert jpeg is not None
    return PictureView(keep(user, jpeg))


def _wanted(request: Request, tag: str) -> tuple[User, str]:
    return master(request), tag


@endpoint(_wanted)
def read_picture(wanted: tuple[User, str]) -> HttpResponse:
    """A JPEG that you sent, or that something in your library has."""
    return response(wanted[1], allowed=may_use(*wanted))


urlpatterns = [
    route("pictures/", "pictures", post=send_picture),
    route("pictures/<slug:tag>/", "picture", get=read_picture),
]
