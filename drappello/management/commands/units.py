import json
from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from common.refusals import Refused
from missions.catalogue.datasheets import read_export
from missions.catalogue.files import MOST_BYTES, files_in, looks_like_the_export
from missions.catalogue.units import with_every_weapon
from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.units import Loss, Model, Reading, Unit
from missions.importing.values import label


def _read(path: Path) -> Reading:
    if path.is_dir():
        return with_every_weapon(read_export(files_in(path)))
    with path.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    return (
        with_every_weapon(read_export([data])) if looks_like_the_export(data) else read_units(BytesIO(data))
    )


def _losses(unit: Unit) -> list[Loss]:
    """A model with a class is taken for a character, and any other for an enemy."""
    losses = list(unit.losses)
    for model in unit.models:
        fitter, subject = Fitter(), model.name if len(unit.models) > 1 else ""
        fitted = (fitter.character if model.class_id else fitter.enemy)(model)
        losses += [Loss(label(subject, loss.field), loss.why) for loss in fitter.losses]
        losses += [Loss(label(subject, gap.title(fitted)), gap.cause) for gap in fitter.gaps]
    return list(dict.fromkeys(losses))


def _printed(model: Model) -> dict[str, Any]:
    weapons = [replace(weapon, total=model.total_of(weapon)) for weapon in model.weapons]
    printed: dict[str, Any] = msgspec.to_builtins(replace(model, weapons=weapons))
    return printed | {"fires_everything": model.fires_everything}


class Command(BaseCommand):
    help = gettext_noop("Print the units that an import would read from a file, as JSON.")
    migrate_first = False
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help=_("a roster, a spreadsheet, or a folder or zip of Wahapedia’s export"),
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            reading = _read(Path(file))
        except OSError as error:
            problem = {"file": file, "reason": error.strerror}
            raise CommandError(_("Cannot read %(file)s: %(reason)s") % problem) from error
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from refusal
        for loss in reading.losses:
            self.stderr.write(str(loss))
        for unit in reading.units:
            for loss in _losses(unit):
                self.stderr.write(f"{unit.name}: {loss}")
        units = [{"name": unit.name, "models": list(map(_printed, unit.models))} for unit in reading.units]
        self.stdout.write(json.dumps(units, indent=2))
