import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.core.modules import MODULES
from rulebook.families import families

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/developing/writing-a-module.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_example_module_runs():
    """In a process of its own, since a module registers itself for good."""
    module, use = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    script = f"{module}\n{use}\nprint(move.value)"
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert run.stdout == "8\n", run.stderr
    assert "head_start" not in MODULES


def test_the_table_lists_every_module():
    listed = re.findall(r"\| `(\w+)` \| [A-Z]+ \|", (ROOT / "docs/playing/modules.md").read_text("utf-8"))
    assert listed == [id_ for family in families() for id_ in family.modules]
