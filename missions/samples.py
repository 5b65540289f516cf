"""A sample mission for each family of modules, kept apart from the starter campaign."""

from typing import NamedTuple

from accounts.models import User
from common.content import read_content
from missions.models import Mission
from missions.starter import create_from
from rulebook.extras.traits import Modules
from rulebook.families import Family, families

_FOLDER = "sample_data"


class Sample(NamedTuple):
    """`key` is the starter key of its mission."""

    key: str
    name: str
    family: Family


def samples(modules: Modules) -> list[Sample]:
    """The sample missions of the families that have a module on."""
    written = read_content("missions", _FOLDER)["missions"]
    wanted = {f"sample_{one.key}": one for one in families() if any(id_ in modules for id_ in one.modules)}
    return [Sample(key, written[key]["name"], family) for key, family in wanted.items() if key in written]


def create_sample(owner: User, sample: Sample) -> Mission:
    content = read_content("missions", _FOLDER)
    entry = content["missions"][sample.key]
    own = {
        "missions": {sample.key: entry},
        "profiles": {wave["profile"]: content["profiles"][wave["profile"]] for wave in entry["waves"]},
        "secondaries": {key: content["secondaries"][key] for key in entry["secondaries"]},
    }
    [mission] = create_from(owner, own)
    return mission
