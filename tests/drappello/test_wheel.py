import subprocess
import sys

import httpx

from tests.support.server import ROOT


def test_an_installed_wheel_runs_from_any_folder(tmp_path, make_server):
    site = tmp_path / "site"
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run(
        [*python, "pip", "install", "--no-deps", "--no-index", "--target", site, wheel], check=True
    )

    unshipped = ("tests", "benchmarks")
    packages = [init.parent for init in ROOT.glob("*/__init__.py") if init.parent.name not in unshipped]
    expected = {file.relative_to(ROOT) for package in packages for file in files_in(package)}
    expected |= {"drappello" / file.relative_to(ROOT) for file in files_in(ROOT / "templates")}
    assert [file for file in expected if not (site / file).exists()] == []
    assert (site / "drappello/locale/it/LC_MESSAGES/django.mo").exists()

    server = make_server(PYTHONPATH=str(site))
    server.program = [str(site / "bin" / "drappello")]
    where = server.command("shell", "--no-imports", "-c", "import drappello; print(drappello.__file__)")
    assert where.stdout.startswith(str(site))
    server.start()
    assert 'name="password"' in httpx.get(server.setup_url, trust_env=False).text
    static = site / "drappello" / "static"
    for file in files_in(static):
        url = f"{server.url}/static/{file.relative_to(static).as_posix()}"
        assert httpx.get(url, trust_env=False).content == file.read_bytes()


def files_in(folder):
    return [file for file in folder.rglob("[!.]*") if file.is_file() and file.suffix != ".pyc"]
