"""Careers across campaigns, and the sequel that carries them."""

import json

import pytest

from accounts.services import create_account
from campaign.aftermath import applying, results
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.history.careers import Stake, standing
from campaign.home import deletion, sequels, services
from campaign.models import Campaign
from campaign.party import personal
from campaign.party import services as party
from campaign.stages import planned_missions
from characters.models import Character
from common.emblems import emblem
from common.refusals import Refused
from tests.api.caller import Caller
from tests.campaign.careers.deeds import closed, sequel_to, skirmish_at_the_station, tv, words
from tests.campaign.party.sagas import finish
from tests.campaign.test_prestige import SIX_POINTS
from tests.campaign.world import PASSWORD, World
from tests.printing.reading import fetch


def career(world, number):
    return Caller(world.master.user).ok("get", f"campaigns/{world.campaign.pk}/sheets/{number}/career/")


def goes_on(world):
    sequel = sequel_to(world)
    planned_missions.add(sequel.campaign, world.planned(2).mission)
    sequel.paper(deaths=[1])
    sequel.scar(1, 3)
    sequel.close()
    return sequel


@pytest.mark.rule("CAREER-3")
def test_an_award_keeps_its_origin_and_its_players_line_through_a_taking_back(world):
    killer, felled = closed(world)
    anna, scar = world.client(world.anna), world.slot(1).character.awards.get(kind="scar")
    anna.post(world.url("award_note", 1), {"award": scar.pk, "note": "It aches in the rain"})
    applying.take_back(world.stage, 0)
    world.close()
    sheet, stage = words(world.client(world.bruno).get(world.url("character", 1))), world.stage
    assert f"“It aches in the rain” Struck down by {killer} in round 1 · {stage} · {world.campaign}" in sheet
    assert f"opened in round 1 · {stage}" in sheet
    history = words(anna.get(world.url("history")))
    assert f"{world.slot(1)} falls, struck down by {killer}" in history
    assert f"{felled}, by {world.slot(2)}" in history


def test_a_death_that_the_master_unticks_has_no_blow(world):
    skirmish_at_the_station(world)
    results.set_died(world.stage, world.slot(1), died=False)
    world.modify(1, 3)
    world.close()
    [stage] = career(world, 1)["campaigns"][0]["stages"]
    assert (stage["died"], stage["blow"]) == (False, None)


@pytest.mark.rule("CAREER-5")
def test_a_career_runs_across_campaigns_and_stops_at_the_end_of_a_finished_one(world):
    killer, _felled = closed(world)
    before = career(finish(world), 1)
    sequel = goes_on(world)
    whole = career(sequel, 1)
    assert [(one["campaign"], one["totals"]["deaths"]) for one in whole["campaigns"]] == [
        (world.campaign.name, 1),
        (f"{world.campaign} II", 1),
    ]
    assert (whole["totals"]["stages"], len(whole["awards"]), whole["prestige"]) == (2, 3, "lost")
    assert [career(sequel, 2)[name] for name in ("rank", "prestige")] == [1, "open"]
    assert career(sequel, 2)["totals"]["kills"] == 1
    assert career(world, 1) == before
    client = sequel.client(sequel.bruno)
    page = client.get(sequel.url("career", 1))
    assert (killer in words(page), world.url("history") in page.text) == (True, False)
    assert f"Struck down by {killer}" in fetch(client, sequel.url("export", "pdf"))


@pytest.mark.rule("CAREER-5")
def test_a_career_outlives_its_first_campaign_and_travels_in_the_archive(world):
    closed(world)
    sequel = goes_on(finish(world))
    whole = career(sequel, 1)
    deletion.erase(world.fresh())
    moved = import_archive(create_account("Ugo", PASSWORD), archive(sequel.fresh()))
    assert career(sequel, 1) == career(World(moved, moved.members.get(), None, None), 1) == whole


def test_two_campaigns_of_one_name_are_two_parts(world):
    closed(world)
    sequel = sequel_to(finish(world))
    Campaign.objects.update(name="Same")
    planned_missions.add(sequel.campaign, world.planned(2).mission)
    party.enlist(sequel.fresh(), sequel.slot(1).character)
    for _stage in range(2):
        sequel.paper()
        sequel.close()
    assert [part.totals.stages for part in standing(sequel.slot(1)).career.parts] == [1, 2]


@pytest.mark.rule("CAREER-5", "PRE-1")
def test_by_chapter_a_death_costs_only_that_chapters_prestige(world):
    world.set_rules(prestige_when="chapter")
    world.paper(3, deaths=[1], goals=SIX_POINTS[:1])
    world.scar(1, 1)
    world.close()
    assert (standing(world.slot(1)).stake, standing(world.slot(2)).stake) == (Stake.LOST, Stake.OPEN)
    world.paper(4, goals=SIX_POINTS)
    world.close()
    assert (standing(world.slot(1)).stake, standing(world.slot(2)).rank.level) == (Stake.OPEN, 1)


def test_careers_are_worked_out_for_an_archive_that_has_none(world, run_jobs):
    closed(world)
    file = json.loads(archive(finish(world).campaign))
    for part in (one for stage in file["stages"] for one in stage["parts"]):
        del part["logged"]
    for character in (slot["character"] for slot in file["party"]):
        for award in character["awards"]:
            award["occasion"] = award["occasion"] if award["kind"] == "prestige" else None
        for line in character["history"]:
            line["happening"] = {
                k: v for k, v in line["happening"].items() if k not in ("won", "began", "outing")
            }
    older = import_archive(world.master.user, json.dumps(file).encode())
    copy = World(older, older.members.get(), None, None)
    assert career(copy, 2)["totals"]["kills"] == 0
    run_jobs()
    assert [career(copy, n) for n in (1, 2)] == [career(world, n) for n in (1, 2)]


@pytest.mark.rule("CAREER-7")
def test_one_tap_begins_a_sequel_that_every_screen_follows(world):
    world.set_rules(round_limit=12)
    closed(world)
    party.retire(world.slot(4))
    old, master = finish(world).fresh(), world.client(world.master)
    went = {master.post(world.url("sequel")).url for _tap in range(2)}
    sequel = sequel_to(world)
    assert went == {sequel.url("campaign")}
    assert [(slot.number, str(slot.player or "")) for slot in sequel.campaign.slots.all()] == [
        (1, "Anna"), (2, "Bruno"), (3, ""), (5, ""), (6, ""),
    ]  # fmt: skip
    assert (sequel.campaign.house_rules, sequel.campaign.scars) == (old.house_rules, old.scars)
    assert (sequel.campaign.screen, sequel.campaign.invitation) == (old.screen, old.invitation)
    assert (sequel.earned(1), f"{old} II" in tv(sequel)) == (["crippled", "piercing"], True)
    anna = world.client(world.anna)
    assert f'data-go="{sequel.url("campaign")}"' in anna.get(world.url("campaign")).text
    assert anna.get("/").url == sequel.url("campaign")
    assert sequel_to(finish(sequel)).campaign.name == f"{old} III"


@pytest.mark.rule("CAREER-7")
def test_a_sequel_needs_a_finished_campaign_and_leaves_behind_who_serves_elsewhere(world):
    with pytest.raises(Refused):
        sequels.begin(world.master)
    party.enlist(services.create(world.master.user, "Another"), finish(world).slot(2).character)
    page = world.client(world.master).post(world.url("sequel"), follow=True)
    assert f"stay behind: {world.slot(2)}" in page.text
    assert sequel_to(world).campaign.slots.count() == 5


def test_a_sequel_can_be_begun_again_once_it_is_deleted(world):
    first = sequel_to(finish(world))
    personal.write_story(first.slot(1), "A life.", "", personal.story_version("", ""))
    deletion.delete(first.campaign.pk)
    answer = Caller(world.master.user).ok("post", f"campaigns/{world.campaign.pk}/sequel/")
    second = sequel_to(world)
    assert (answer["id"], second.slot(1).character.biography) == (second.campaign.pk, "A life.")
    assert second.campaign != first.campaign


@pytest.mark.rule("CAREER-3")
def test_the_history_names_an_awards_campaign_only_if_it_is_another(world):
    closed(world)
    sequel = sequel_to(finish(world))
    origin = f"{world.fresh().stages.first()} · {world.campaign}"
    for where, named in ((world, False), (sequel, True)):
        assert (origin in where.client(where.anna).get(where.url("export", "markdown")).text) == named


def test_the_history_shows_a_portrait_where_there_is_one(world):
    closed(world)
    Character.objects.filter(pk=world.slot(1).character_id).update(portrait_tag="tag")
    client, address = world.client(world.anna), world.url("portrait", 1)
    assert emblem("pg1") not in client.get(world.url("history")).text
    assert address in client.get(world.url("history")).text
    assert address not in client.get(world.url("export", "html")).text
