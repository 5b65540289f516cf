import json

import pytest

from battles import log, services
from battles.services import Actor
from battles.tasks import throw_in_tray
from campaign.aftermath import applying, rewards
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.home.services import adopt
from campaign.stages.services import open_epilogue
from characters.models import Kind
from common.refusals import Refused
from engine.core.steps import open_prompt
from engine.data.commands import MASTER, ServerRoll
from engine.data.dice import Dice
from engine.data.prompts import Purpose
from tests.campaign.archive.rich import AWKWARD, pause_in_an_attack, sixes, undated
from tests.campaign.world import World


def moved(world, heir):
    campaign = import_archive(heir, archive(world.campaign))
    assert undated(campaign) == undated(world.campaign)
    return World(campaign, campaign.members.get(), None, None)


def test_the_data_is_there(data):
    whole = json.loads(data)
    sheets, missions = [one["character"] for one in whole["party"]], whole["missions"]
    battle = whole["stages"][2]["battle"]
    assert sheets[0]["portrait"]
    assert [sheet["awards"][0]["kind"] for sheet in (sheets[0], sheets[3])] == ["scar", "modification"]
    assert sheets[0]["awards"][0]["label"] == whole["name"] == battle["pause"]["note"] == AWKWARD
    assert [table["standard"] for table in whole["tables"]] == [True, False, True]
    assert all(one["mission"]["deck"]["cards"] and one["mission"]["board"] for one in missions)
    assert (missions[4]["skipped"], whole["party"][5]["retired"], whole["admits_each"]) == (True, True, True)
    assert "They came back" in whole["stages"][0]["account"]
    assert battle["pause"]["photo"]
    assert battle["state"]["battle"]["stack"]
    assert {entry["kind"] for entry in battle["entries"]} == {"start", "play", "undo"}


def test_an_empty_install_exports_the_same(data, make_server):
    server = make_server()
    (server.folder / "in.json").write_bytes(data)
    server.command("import", "in.json")
    server.command("export", "--format", "json", "-o", "out.json")
    before, after = (
        one.split(b',"name":', 1)[1] for one in (data, (server.folder / "out.json").read_bytes())
    )
    assert after == before


def test_the_seats_are_unclaimed_and_the_links_are_new(rich, heir):
    campaign = moved(rich, heir).campaign
    assert [member.user for member in campaign.members.all()] == [heir]
    assert {slot.player for slot in campaign.slots.all()} == {None}
    assert campaign.invitation != rich.campaign.invitation


def test_with_no_owner_it_waits_for_the_first_account(rich, data, heir):
    campaign = import_archive(None, data)
    adopt(heir)
    assert campaign.stages.last().battle.seats.get().user == heir
    assert undated(campaign) == undated(rich.campaign)


def test_a_battle_plays_on_from_the_middle_of_an_attack(rich, heir):
    copy = moved(pause_in_an_attack(rich), heir)
    assert open_prompt(copy.state).purpose == Purpose.WOUND
    for world in (rich, copy):
        world.play(ServerRoll(), die=sixes)
    assert copy.state == rich.state
    assert log.lines(copy.stage.battle, MASTER) == log.lines(rich.stage.battle, MASTER)


def test_a_battle_yet_to_roll_initiative_comes_with_its_tray(world, heir, run_jobs):
    throw_in_tray(world.start().battle, Actor(MASTER), Dice(1000, 100, 1000), secret=True)
    run_jobs()
    copy = moved(world, heir)
    assert "1000D100" in copy.client(copy.master).get(copy.stage.get_absolute_url()).text
    copy.play(ServerRoll())
    assert copy.state.turn


def test_undo_goes_back_as_far_as_the_import(rich, heir):
    copy = moved(pause_in_an_attack(rich), heir)
    battle, master = copy.stage.battle, Actor(MASTER, heir)
    assert services.last_step(battle) is None
    with pytest.raises(Refused):
        services.undo(battle, master, services.last_step(rich.stage.battle).number)
    services.undo(battle, master, services.play(battle, master, [ServerRoll()]).number)
    assert copy.state == rich.state


def test_pending_awards_are_still_to_be_settled(rich, heir):
    rich.paper(3, deaths=[2, 4], crates=[5])
    rich.scar(2, 3)
    rewards.ask_server(rich.reward(4, Kind.SCAR))
    copy = moved(rich, heir)
    copy.scar(4, 4)
    copy.modify(5, 1)
    copy.close()
    assert [len(copy.earned(number)) for number in (2, 4, 5)] == [1, 2, 1]


def test_awards_being_applied_are_applied_once(rich, heir, run_jobs):
    rich.paper(3, deaths=[5])
    rich.scar(5, 3)
    rich.confirm()
    copy = moved(rich, heir)
    run_jobs()
    assert (copy.stage.status, len(copy.earned(5)), copy.earned(5)) == ("done", 1, rich.earned(5))


def test_the_last_awards_can_be_taken_back_in_the_copy_alone(rich, heir):
    copy = moved(rich, heir)
    applying.take_back(copy.stage, copy.stage.attempt)
    assert (len(copy.earned(3)), len(rich.earned(3))) == (0, 1)


def test_a_finished_campaign_frees_its_veterans(rich, heir):
    open_epilogue(rich.campaign, 3)
    rich.close()
    campaign = moved(rich, heir).campaign
    assert (campaign.finished, campaign.slots.filter(current=True).count()) == (True, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(rich, data, heir, encoding):
    resaved = json.dumps(json.loads(data), indent=2).replace("\n", "\r\n").encode(encoding)
    assert undated(import_archive(heir, resaved)) == undated(rich.campaign)
