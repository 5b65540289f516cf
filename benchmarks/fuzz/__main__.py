import argparse
import json
import multiprocessing
import sys
import tempfile
from pathlib import Path

from benchmarks import fuzz
from benchmarks.fuzz import caps
from benchmarks.fuzz.child import READERS, work


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=fuzz.__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=f"of {', '.join(READERS)}; else all")
    parser.add_argument("--runs", type=int, metavar="N", help="mutants for each reader")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--quick", action="store_true", help="few mutants, and no bombs")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="read only this input")
    options = parser.parse_args()
    if unknown := set(options.readers) - READERS.keys():
        parser.error(f"there is no reader called {unknown.pop()}")
    return options


def main() -> None:
    options, folder = _options(), Path(tempfile.mkdtemp(prefix="drappello-fuzz-"))
    capped = {"memory_mb": caps.MEMORY_MEGABYTES, "cpu_s_an_input": caps.CPU_SECONDS}
    sys.stdout.write(json.dumps({"seed": options.seed, "caps": capped if caps.AVAILABLE else None}) + "\n")
    sys.stdout.flush()
    with tempfile.TemporaryDirectory() as data:
        child = multiprocessing.get_context("spawn").Process(target=work, args=(options, data, folder))
        child.start()
        child.join()
    if child.exitcode or any(folder.iterdir()):
        sys.exit(f"The child ended with {child.exitcode}. The inputs at fault are in {folder}")
    folder.rmdir()


if __name__ == "__main__":
    main()
