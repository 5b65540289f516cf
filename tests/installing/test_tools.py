"""The lines that install Drappello on macOS and Linux. Dependencies are the newest, as a user gets them."""

import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.server import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A repository of the files as they are now, committed or not, and a wheel made from it."""
    folder = tmp_path_factory.mktemp("sources")
    repository = folder / "drappello"
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    git = ["git", "-c", "user.name=Ada", "-c", "user.email=ada@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *step], cwd=repository, check=True)
    subprocess.run([sys.executable, "-m", "build", "-qwn", "-o", folder, repository], check=True)
    [wheel] = folder.glob("*.whl")
    return {"wheel": str(wheel), "git": f"git+{repository.as_uri()}"}


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("tool", ["uv tool", "pipx"])
def test_one_line_installs_a_command_that_serves(tool, source, sources, tmp_path, make_server, migrated_data):
    commands = tmp_path / "bin"
    server = make_server(PYTHONPATH="")
    places = {
        "UV_TOOL_DIR": tmp_path / "uv",
        "UV_TOOL_BIN_DIR": commands,
        "UV_PYTHON": sys.executable,
        "PIPX_HOME": tmp_path / "pipx",
        "PIPX_BIN_DIR": commands,
        "PIPX_MAN_DIR": tmp_path / "man",
        # It would use uv too, which whoever chooses pipx is unlikely to have.
        "PIPX_DEFAULT_BACKEND": "pip",
    }
    line = [sys.executable, "-m", *tool.split(), "install", sources[source]]
    subprocess.run(line, env=server.env | places, cwd=tmp_path, check=True)
    assert [file.name for file in commands.iterdir()] == ["drappello"]

    shutil.copytree(migrated_data, server.data)
    server.program = [str(commands / "drappello")]
    where = server.command("shell", "--no-imports", "-c", "import engine; print(engine.__file__)")
    assert where.stdout.startswith(str(tmp_path))
    server.start()
    assert "Crea l’account" in httpx.get(server.setup_url, trust_env=False).text
    assert httpx.get(f"{server.url}/static/drappello/built/text.woff2", trust_env=False).status_code == 200
