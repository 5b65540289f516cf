"""The build hook: translations, fonts and icons. Run as a script, it only compiles the translations."""

from importlib.metadata import distribution
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import ZipFile

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOR_PAGES = "drappello/static/drappello/built"
FOR_PRINT = "common/paper/built"
# Latin with its accents, punctuation and arithmetic. A device's own fonts fill in for other alphabets.
LETTERS = "20-7e,a0-17f,218-21b,2010-2027,2032-2033,20ac,2212,2264-2265"


def compile_translations(root: Path) -> None:
    for source in root.glob("drappello/locale/*/LC_MESSAGES/*.po"):
        _write(source.with_suffix(".mo"), polib.pofile(str(source)).to_binary())


def _write(file: Path, content: bytes) -> None:
    """Only if it differs, since a server may be running from this folder."""
    if not (file.exists() and file.read_bytes() == content):
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)


def subset_fonts(root: Path, fonts: dict[str, str]) -> None:
    """As WOFF2 for browsers and as TTF for typst, each with its licence."""
    from fontTools import subset

    options = subset.Options(hinting=False, name_IDs=["*"])
    options.layout_features.append("tnum")
    for name, path in fonts.items():
        package, _, file = path.partition("/")
        font, subsetter = subset.load_font(str(files(package) / file), options), subset.Subsetter(options)
        subsetter.populate(unicodes=subset.parse_unicodes(LETTERS))
        subsetter.subset(font)
        for folder, flavour in ((FOR_PRINT, None), (FOR_PAGES, "woff2")):
            font.flavor = flavour
            font.save(written := BytesIO())
            _write(root / folder / f"{name}.{flavour or 'ttf'}", written.getvalue())
            _write(root / folder / f"{package}.txt", (files(package) / "LICENSE").read_bytes())


def draw_icons(root: Path, names: list[str]) -> None:
    """One stylesheet of masks: Lucide's icons, and the format's five symbols."""
    with ZipFile(str(files("lucide") / "lucide.zip")) as archive:
        drawings = {name: archive.read(f"{name}.svg").decode() for name in names}
    drawings |= {file.stem: file.read_text() for file in sorted(root.glob("common/signs/*.svg"))}
    masks = {
        name: quote(" ".join(svg.replace('"', "'").split()), " '=/:<>") for name, svg in drawings.items()
    }
    tokens = "".join(f'--i-{name}:url("data:image/svg+xml,{mask}");\n' for name, mask in masks.items())
    classes = "".join(f".i-{name}{{--icon:var(--i-{name})}}\n" for name in masks)
    _write(root / FOR_PAGES / "icons.css", f":root{{\n{tokens}}}\n{classes}".encode())
    _write(
        root / FOR_PAGES / "lucide.txt", (distribution("lucide").read_text("licenses/LICENSE") or "").encode()
    )


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        compile_translations(root)
        subset_fonts(root, self.config["fonts"])
        draw_icons(root, self.config["icons"])
        # An editable install reads the templates where they are.
        if version != "editable":
            build_data["force_include"]["templates"] = "drappello/templates"


if __name__ == "__main__":
    compile_translations(Path(__file__).parent)
