"""A stage keeps the board and the rule for prestige that it began with."""

import json
from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader
from msgspec.structs import replace

from campaign.aftermath import applying
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.models import Stage
from common.refusals import Refused
from missions.boards.data import Crater, board_of
from missions.boards.services import save_board
from tests.campaign.world import World
from tests.printing.reading import fetch

SIX_POINTS = ("primary", "secondary1", "secondary2", "secondary3")


def dig(world, label):
    mission = world.planned(1).mission
    board = board_of(mission)
    crater = Crater(x=5, y=5, diameter=3, label=label)
    save_board(mission, replace(board, pieces=(*board.pieces, crater)), mission.revision)


def imported(world, data):
    campaign = import_archive(world.master.user, data)
    return World(campaign, campaign.members.get(), None, None)


def as_format_1(world):
    whole = json.loads(archive(world.campaign)) | {"version": 1}
    for stage in whole["stages"]:
        del stage["board"], stage["prestige_when"]
    return imported(world, json.dumps(whole).encode())


def migrated(world):
    Stage.objects.update(board="", prestige_when="campaign")
    migration = import_module("campaign.migrations.0006_boards_and_rules_of_stages")
    migration.fill_stages(MigrationLoader(None).project_state().apps, None)
    return world


def labels(world, page):
    return [label for label in ("Old pit", "New pit") if label in page]


def on_the_battles_map(world):
    return labels(world, world.client(world.master).get(world.stage.get_absolute_url()).text)


def in_the_briefing(world):
    return labels(world, fetch(world.client(world.master), world.url("print_stage", world.stage.number)))


def prestige(world):
    return world.stage.rewards.filter(kind="prestige").count()


def test_editing_a_board_changes_only_the_stages_to_come(world):
    dig(world, "Old pit")
    world.start()
    dig(world, "New pit")
    for one in (world, imported(world, archive(world.campaign))):
        assert on_the_battles_map(one) == in_the_briefing(one) == ["Old pit"]
    world.fight()
    world.close()
    assert in_the_briefing(world) == ["Old pit"]
    world.paper()
    mission = world.planned(1).mission
    save_board(mission, None, mission.revision)
    assert in_the_briefing(world) == ["Old pit", "New pit"]


def test_a_stage_that_had_no_board_gains_none(world):
    mission = world.planned(1).mission
    bare = save_board(mission, None, mission.revision)
    world.start()
    save_board(bare, board_of(mission), bare.revision)
    assert imported(world, archive(world.campaign)).stage.board == world.stage.board == ""


@pytest.mark.parametrize(("then", "now", "earned"), [("campaign", "chapter", 0), ("chapter", "campaign", 6)])
def test_changing_when_prestige_is_earned_counts_from_the_next_stage(world, then, now, earned):
    world.paper(2, goals=["primary"])
    world.close()
    world.set_rules(prestige_when=then)
    world.start()
    world.set_rules(prestige_when=now)
    for one in (imported(world, archive(world.campaign)), world):
        one.fight(goals=["primary"])
        assert prestige(one) == earned
    world.close()
    applying.take_back(world.stage, 0)
    assert prestige(world) == earned


def test_nor_does_it_change_a_paper_stage_that_is_open(world):
    world.paper(3, goals=SIX_POINTS)
    world.set_rules(prestige_when="chapter")
    assert prestige(world) == 0


@pytest.mark.parametrize("upgrade", [migrated, as_format_1])
@pytest.mark.slow
def test_a_stage_of_format_1_takes_its_missions_board_and_its_battles_rule(world, upgrade):
    world.set_rules(prestige_when="chapter")
    world.paper(2, goals=SIX_POINTS)
    world.close()
    dig(world, "Old pit")
    world.start()
    world.set_rules(prestige_when="campaign")
    world = upgrade(world)
    dig(world, "New pit")
    assert on_the_battles_map(world) == ["Old pit"]
    assert [stage.prestige_when for stage in world.fresh().stages.all()] == ["chapter", "chapter"]


@pytest.mark.parametrize("fault", [{"board": "{}x"}, {"prestige_when": "never"}])
def test_an_archive_with_an_unsound_copy_is_refused(world, fault):
    world.paper()
    whole = json.loads(archive(world.campaign))
    whole["stages"][0] |= fault
    with pytest.raises(Refused):
        imported(world, json.dumps(whole).encode())
