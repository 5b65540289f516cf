"""The build hook. Run as a script, it only compiles the translations."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_translations(root: Path) -> None:
    for source in root.glob("drappello/locale/*/LC_MESSAGES/*.po"):
        polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations(Path(self.root))
        # An editable install reads the templates where they are.
        if version != "editable":
            build_data["force_include"]["templates"] = "drappello/templates"


if __name__ == "__main__":
    compile_translations(Path(__file__).parent)
