import struct
import zlib
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from PIL import ExifTags, Image, ImageChops, ImageOps, ImageStat

from common import pictures
from common.pictures import PictureField

# A transaction keeps the decoding of large pictures in this process.
pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:::PIL.TiffImagePlugin")]

ORIENTATION = ExifTags.Base.Orientation


def encoded(image, kind, **options):
    image.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def clean(content):
    return Image.open(BytesIO(PictureField(longest_side=100).clean(SimpleUploadedFile("a.jpg", content))))


def scene(size=(400, 200)):
    """Each of its eight turns looks different."""
    down = Image.linear_gradient("L")
    return Image.merge("RGB", [down, down.transpose(Image.Transpose.ROTATE_90), down]).resize(size)


def looks_like(picture, expected):
    small = expected.convert("RGB")
    small.thumbnail((100, 100))
    return picture.size == small.size and max(ImageStat.Stat(ImageChops.difference(picture, small)).mean) < 6


def exif_with(*tags):
    """Each is a tag's number, type, count and four bytes, whatever the standard wants there."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in sorted(tags))
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + bytes(range(32))


def declaring(kind, width, height, **options):
    """A small picture whose header says that it is this large."""
    data = bytearray(encoded(scene((16, 16)), kind, **options))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", width, height)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif kind == "WEBP":
        data[26:30] = struct.pack("<HH", width, height)
    else:
        frame = data.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0")
        data[frame + 5 : frame + 9] = struct.pack(">HH", height, width)
    return bytes(data)


def a_scan_for_each_colour(jpeg):
    scan = jpeg.index(b"\xff\xda")
    return jpeg[:scan] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00" + jpeg[scan + 14 :]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_comes_out_upright_small_and_without_metadata(kind, orientation):
    exif = Image.Exif()
    exif[ORIENTATION], exif[ExifTags.Base.Artist] = orientation, "Somebody"
    photo = encoded(scene(), kind, exif=exif)

    picture = clean(photo)

    assert (picture.format, dict(picture.getexif())) == ("JPEG", {})
    assert looks_like(picture, ImageOps.exif_transpose(Image.open(BytesIO(photo))))


@pytest.mark.parametrize("name", ["XResolution", "ResolutionUnit", "Make", "ExifOffset", "GPSInfo"])
def test_a_mistyped_exif_tag_costs_a_photo_nothing(name):
    for type_ in range(14):
        for count, value in ((1, b"\x26\0\0\0"), (4, b"\x08\0\0\0"), (0, bytes(4))):
            tags = {282: (5, 1, b"\x32\0\0\0"), 296: (3, 1, b"\2\0\0\0")}
            tags[ExifTags.Base[name]] = (type_, count, value)
            exif = exif_with((ORIENTATION, 3, 1, b"\6\0\0\0"), *((tag, *rest) for tag, rest in tags.items()))
            picture = clean(encoded(scene((40, 20)), "JPEG", exif=exif))
            assert picture.size == (20, 40), (type_, count)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_an_orientation_or_an_exif_that_cannot_be_read_leaves_the_photo_as_it_is(kind):
    for exif in (
        exif_with((ORIENTATION, 2, 4, b"top\0")),
        exif_with((ORIENTATION, 5, 1, b"\x16")),
        b"Exif\0\0?",
    ):
        assert clean(encoded(scene((40, 20)), kind, exif=exif)).size == (40, 20)


def test_sixteen_bits_of_grey_stay_grey():
    grey = Image.linear_gradient("L")
    deep = grey.convert("I").point(lambda value: value * 257).convert("I;16")
    assert looks_like(clean(encoded(deep, "PNG")), grey)


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("CMYK", "JPEG", {}),
        ("L", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True}),
        ("RGB", "MPO", {"save_all": True, "append_images": [scene((8, 8))]}),
        ("LA", "PNG", {}),
        ("P", "PNG", {}),
        ("P", "GIF", {}),
        ("RGBA", "WEBP", {"lossless": True}),
    ],
)
def test_every_usual_kind_of_picture_keeps_its_look(mode, kind, options):
    original = scene((1500, 701)).convert(mode)
    assert looks_like(clean(encoded(original, kind, **options)), original)


@pytest.mark.parametrize(("mode", "options"), [("RGBA", {}), ("P", {"transparency": 0})])
def test_transparency_becomes_white(mode, options):
    assert clean(encoded(Image.new(mode, (8, 8)), "PNG", **options)).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("size", [(9248, 6936), (16320, 12240)], ids=["64 MP", "200 MP"])
def test_a_phones_largest_photo_is_taken(size):
    assert clean(declaring("JPEG", *size) + bytes(25 * 2**20)).size == (100, 75)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: encoded(scene(), "PNG")[:200], "not a picture"),
        (lambda: encoded(scene(), "JPEG")[:-900], "not a picture"),
        (lambda: declaring("PNG", 1, 60_000_000), "not a picture"),
        (lambda: bytes(pictures.MOST_MEGABYTES * 2**20 + 1), "50 MB"),
        (lambda: declaring("JPEG", 20_000, 20_000), "210 megapixels"),
        (lambda: declaring("JPEG", 10_000, 10_000, progressive=True), "90 megapixels"),
        (lambda: declaring("JPEG", 8000, 8000, progressive=True, subsampling=0), "45 megapixels"),
        (lambda: a_scan_for_each_colour(declaring("JPEG", 10_000, 10_000)), "90 megapixels"),
        (lambda: declaring("PNG", 9000, 9000), "67 megapixels"),
        (lambda: declaring("PNG", 60_000, 60_000), "megapixels"),
        (lambda: declaring("WEBP", 8000, 8000), "16 megapixels"),
    ],
)
def test_what_cannot_be_read_in_a_laptops_memory_is_refused_with_the_reason(make, words):
    with translation.override("en"), pytest.raises(ValidationError) as refusal:
        clean(make())
    assert words in refusal.value.messages[0]
