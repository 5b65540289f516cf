"""The process that reads the inputs, on an install of its own."""

import argparse
import json
import logging
import os
import sys
from dataclasses import asdict
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string

from benchmarks.fuzz import caps
from benchmarks.fuzz.trial import Trial

READERS = {
    "dice": "words.DiceExpressions",
    "abilities": "words.Abilities",
    "odds": "words.OddsFiles",
    "rosters": "units.Rosters",
    "spreadsheets": "units.Spreadsheets",
    "typed-sheets": "typed.TypedSheets",
    "catalogues": "catalogue.Catalogues",
    "army-lists": "army_lists.ArmyLists",
    "boards": "library.Boards",
    "cards": "library.Cards",
    "scenes": "scenes.Scenes",
    "packs": "exports.Packs",
    "campaign-packs": "exports.CampaignPacks",
    "archives": "exports.Archives",
    "page-commands": "commands.PageCommands",
    "api-commands": "commands.ApiCommands",
}
QUICK_SHARE = 200


def install(data: str) -> None:
    for name in [name for name in os.environ if name.startswith(("DRAPPELLO_", "DATABASE_URL", "REDIS_URL"))]:
        del os.environ[name]
    os.environ.update(
        DRAPPELLO_DATA=data, DJANGO_SETTINGS_MODULE="drappello.settings", HYPOTHESIS_STORAGE_DIRECTORY=data
    )
    django.setup()
    logging.disable()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    call_command("migrate", verbosity=0)


def work(options: argparse.Namespace, data: str, folder: Path) -> None:
    caps.cap_memory()
    install(data)
    for name in options.readers or READERS:
        reader = import_string(f"benchmarks.fuzz.readers.{READERS[name]}")()
        trial = Trial(name, reader, folder)
        if options.replay:
            trial.attempt(options.replay.read_bytes())
        else:
            for sample in reader.samples[: 1 if options.quick else None]:
                trial.attempt(sample, sound=True)
            trial.mutate(options.runs or reader.runs // (QUICK_SHARE if options.quick else 1), options.seed)
            if not options.quick:
                trial.bomb()
        sys.stdout.write(json.dumps({"reader": name, **asdict(trial.report)}) + "\n")
        sys.stdout.flush()
