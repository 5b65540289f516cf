"""Builds the Windows installer, on Linux. It needs `micromamba` and `makensis`."""

import json
import shutil
import subprocess
import sys
import tomllib
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from PIL import Image
from wording import language_strings

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PYTHON = "3.13"
# Windows 10 and later have the api-ms libraries, and nothing here uses Tk, pip or Python's own tests.
UNUSED = shutil.ignore_patterns(
    "__pycache__", "site-packages", "test", "ensurepip", "idlelib", "tkinter", "turtledemo", "venv",
    "_tkinter.pyd", "_test*.pyd", "_ctypes_test.pyd", "xxlimited*.pyd", "tcl*.dll", "tk*.dll", "api-ms-*.dll",
)  # fmt: skip


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def copy_files(source: Path, pattern: str, target: Path) -> None:
    names = {file.name for file in source.glob(pattern)}
    for name in names - UNUSED(source, list(names)):
        shutil.copy(source / name, target)


def add_python(runtime: Path, scratch: Path) -> None:
    conda = scratch / "conda"
    run(
        "micromamba", "create", "--yes", "--quiet", "--prefix", conda, "--platform", "win-64",
        "--override-channels", "--channel", "conda-forge", f"python={PYTHON}",
    )  # fmt: skip
    for folder in ("Lib", "DLLs"):
        shutil.copytree(conda / folder, runtime / folder, ignore=UNUSED)
    copy_files(conda, "python.exe", runtime)
    copy_files(conda, "*.dll", runtime)
    # Beside python.exe they are found with no environment to activate.
    copy_files(conda / "Library/bin", "*.dll", runtime)
    # With this file, Python and its children ignore any other Python's variables and packages.
    (runtime / "python._pth").write_text("Lib\nDLLs\nLib\\site-packages\n", encoding="ascii")
    for record in conda.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if (licences := Path(package["extracted_package_dir"], "info/licenses")).exists():
            shutil.copytree(licences, runtime / "licences" / package["name"])


def add_drappello(packages: Path, scratch: Path) -> None:
    run(sys.executable, "-m", "build", "--quiet", "--wheel", "--no-isolation", "--outdir", scratch, ROOT)
    [wheel] = scratch.glob("*.whl")
    # pip would choose the dependencies that this computer needs, and not those that Windows does.
    run(
        sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable,
        "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON, "--only-binary", ":all:",
        "--link-mode", "copy", "--constraint", ROOT / "constraints.txt", "--target", packages, wheel,
    )  # fmt: skip
    # These name folders of the computer that builds.
    shutil.rmtree(packages / "bin")
    for origin in packages.glob("*.dist-info/direct_url.json"):
        origin.unlink()
    for tests in list(packages.glob("numpy/**/tests")):
        shutil.rmtree(tests)


def draw_icon(target: Path) -> None:
    page = b'#set page(width: 256pt, height: 256pt, margin: 0pt, fill: none)\n#image("icon.svg", width: 100%)'
    source = target.with_suffix(".typ")
    source.write_bytes(page)
    shutil.copy(ROOT / "drappello/static/drappello/icon.svg", target.parent)
    png = typst.compile(source, format="png", ppi=72)
    Image.open(BytesIO(png)).save(target)


def main() -> None:
    if missing := [tool for tool in ("micromamba", "makensis") if not shutil.which(tool)]:
        sys.exit(f"Not on the PATH: {', '.join(missing)}. See docs/developing/installers.md.")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    installer = ROOT / "dist" / f"Drappello-{version}-setup.exe"
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        add_python(scratch / "runtime", scratch)
        add_drappello(scratch / "runtime/Lib/site-packages", scratch)
        draw_icon(scratch / "drappello.ico")
        (scratch / "wording.nsh").write_text(language_strings(), encoding="utf-8")
        run(
            "makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", f"-DVERSION={version}", f"-DSTAGED={scratch}",
            HERE / "drappello.nsi",
        )  # fmt: skip
        installer.parent.mkdir(exist_ok=True)
        for older in installer.parent.glob("Drappello-*-setup.exe"):
            older.unlink()
        shutil.move(scratch / "installer.exe", installer)
    sys.stdout.write(f"{installer.relative_to(ROOT)}: {installer.stat().st_size / 1e6:.0f} MB\n")


if __name__ == "__main__":
    main()
