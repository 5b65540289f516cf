"""What a long campaign's archive costs to import: `python -m benchmarks.fuzz.large_archive MEGABYTES`."""

import argparse
import json
import sys
import tempfile
import time

from benchmarks.fuzz import caps
from benchmarks.fuzz.child import install


def _archive(megabytes: int) -> tuple[bytes, int]:
    """One stage that bots have played, repeated until the file is nearly so large."""
    import msgspec

    from campaign.archive import reading
    from campaign.archive.writing import archive
    from campaign.demo import play_stage
    from campaign.dice import die_from
    from campaign.home.services import create_starter
    from jobs.services import worker

    campaign = create_starter(None)
    with worker():
        play_stage(campaign, die_from(1))
    whole = reading.read(archive(campaign))
    (stage,) = whole.stages
    copies = (megabytes * 2**20 - len(msgspec.json.encode(whole))) // (len(msgspec.json.encode(stage)) + 5)
    whole.stages += [msgspec.structs.replace(stage, key=f"stage{n + 2}") for n in range(copies)]
    return msgspec.json.encode(whole), len(whole.stages)


def _measure(megabytes: int, *, only_read: bool) -> dict[str, float]:
    from campaign.archive.reading import read
    from campaign.archive.services import import_archive

    data, stages = _archive(megabytes)
    caps.cap_memory()
    started = time.process_time()
    read(data)
    figures = {"stages": stages, "read_cpu_s": round((done := time.process_time()) - started, 1)}
    if not only_read:
        import_archive(None, data)
        figures["import_cpu_s"] = round(time.process_time() - done, 1)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", type=int)
    parser.add_argument("--only-read", action="store_true", help="check its shape, and do not import it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        install(data)
        sys.stdout.write(json.dumps(_measure(options.megabytes, only_read=options.only_read)) + "\n")


if __name__ == "__main__":
    main()
