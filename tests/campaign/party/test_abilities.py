"""A character with a written class and abilities, wherever its sheet goes."""

import dataclasses
import json

import pytest
from django.urls import reverse
from django.utils.html import escape

from accounts.services import create_account
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.models import Campaign, Proposal
from campaign.party import services, sources
from characters.models import Character
from characters.starter import templates
from common.refusals import Refused
from engine.data.commands import ServerRoll
from engine.data.stats import Stat
from missions.models import EnemyProfile
from rulebook.effects import STATS
from tests.campaign.archive.rich import undated
from tests.campaign.party.sagas import finish, play, sequel_of
from tests.campaign.party.test_proposals import answer, home, propose
from tests.campaign.party.test_veterans import as_read
from tests.campaign.world import PASSWORD, World
from tests.characters.gifted import (
    ABILITIES,
    BOLT_IN_WORDS,
    PSYKER,
    TEXT,
    assert_psyker,
    assert_squad,
    field_squad,
    make_psyker,
)
from tests.printing.reading import fetch
from tests.stratagems.library import fields_of, submit


def sheet(world, number=1):
    return world.slot(number).character.to_engine("")


def edit(world, changes=()):
    return submit(world.client(world.master), world.url("edit_character", 1), changes)


def its_page(world):
    return world.client(world.anna).get(world.url("character", 1)).text


@pytest.mark.rule("ABIL-6", "ABIL-7")
def test_the_master_writes_a_class_and_saving_it_again_changes_nothing(world):
    assert_psyker(sheet(make_psyker(world)))
    assert edit(world).status_code == 302
    assert_psyker(sheet(world))
    assert world.slot(1).character.history.count() == 1


def test_its_page_says_it_all_and_keeps_text_as_text(world):
    page = its_page(make_psyker(world))
    for words in ("Seer", BOLT_IN_WORDS, TEXT, "Sets up anywhere.", "psyker", "2×", "added Sidestep"):
        assert escape(words) in page
    assert "<b>sa" not in page


def test_a_sheet_with_none_of_it_shows_no_trace_of_it(world):
    Character.objects.update(ability_data=[], keywords="", invulnerable=7, ignore_wounds=7)

    def traces():
        page, printed = its_page(world), fetch(world.client(world.anna), world.url("print_sheet", 1))
        headed = "abilities" in [run[0].casefold() for run in printed.runs()]
        saves = [str(STATS[stat]) for stat in (Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)]
        return {">Abilities<" in page, headed, *(save in text for save in saves for text in (page, printed))}

    assert traces() == {False}
    make_psyker(world)
    assert traces() == {True}


@pytest.mark.rule("ABIL-6")
@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"class_name": ""}, "class_name"),
        ({"abilities-0-of_class": ""}, "class_id"),
        ({"abilities-1-of_class": "on"}, "class_id"),
        ({"abilities-0-DELETE": "on"}, "class_id"),
    ],
)
def test_a_written_class_needs_a_name_and_one_ability(world, wrong, field):
    before, page = sheet(world), edit(world, PSYKER | wrong).text
    assert f'id="id_{field}_error"' in page
    assert (sheet(world), fields_of(page)["abilities-3-text"]) == (before, "Sets up anywhere.")


def test_the_ability_of_a_class_that_is_given_up_stays_as_an_ordinary_one(world):
    edit(make_psyker(world), {"class_id": "tank"})
    assert (sheet(world).class_name, sheet(world).abilities) == ("", ABILITIES)


@pytest.mark.rule("ABIL-8")
def test_a_keyword_is_looked_for_among_the_enemies_and_the_characters(world):
    typed = {"keywords": "oracle", "abilities-1-keyword": "Oracle", "weapons-0-abilities": "anti-dragon 3+"}
    saved = edit(world, PSYKER | typed)
    page = saved.client.get(saved.url).text
    assert [word for word in ("dragon", "Oracle") if f"“{word}”, so it matches nobody" in page] == ["dragon"]


def test_a_copy_has_it_all(world):
    original = make_psyker(world).slot(1).character
    services.retire(world.slot(6))
    submit(world.client(world.master), f"{world.url('new_character')}?copy={original.pk}")
    assert_psyker(sheet(world, 7))


def test_a_template_brings_its_abilities(world, monkeypatch):
    template = dataclasses.replace(templates()[0], abilities=ABILITIES, keywords="psyker")
    monkeypatch.setattr(sources, "templates", lambda: [template])
    services.retire(world.slot(6))
    submit(
        world.client(world.master), f"{world.url('new_character')}?template={template.key}", {"name": "Ugo"}
    )
    assert (sheet(world, 7).abilities, sheet(world, 7).keywords) == (ABILITIES, ("psyker",))


@pytest.mark.rule("ABIL-6")
def test_a_player_proposes_it_and_the_master_sees_every_addition(world):
    services.retire(world.slot(6))
    propose(world, **PSYKER)
    submit(world.client(world.anna), world.url("propose"), {"name": "Ugo"})

    page = home(world, world.master)
    changes = " | ".join(change.after for change in page.context["proposals"][0].changes)
    for words in ("Seer", "4+", "5+", "Infantry, psyker", BOLT_IN_WORDS, "Sets up anywhere.", "| 2"):
        assert words in changes
    assert "<b>sa" not in page.text
    answer(world, "approve", Proposal.objects.get())
    assert_psyker(sheet(world, 7))


@pytest.mark.rule("ABIL-8", "ABIL-9")
def test_only_the_master_is_told_that_a_proposals_keyword_matches_nobody(world):
    services.retire(world.slot(6))
    phone, link = world.client(world.anna), f"{world.url('propose')}?template={templates()[0].key}"
    sent = submit(phone, link, {"name": "Ugo", "weapons-0-abilities": "anti-dragon 3+"})
    assert "matches nobody" not in phone.get(sent.url).text
    assert "keyword “dragon”" in answer(world, "approve", Proposal.objects.get())


def test_a_guest_gets_an_abilitys_preview(world):
    row = {name.removeprefix("abilities-0-"): value for name, value in PSYKER.items()}
    url = reverse("characters:preview_ability")
    assert escape(BOLT_IN_WORDS) in world.client(world.anna).post(url, row).text


def test_it_keeps_it_all_in_retirement_and_in_a_sequel(world):
    master = make_psyker(world).client(world.master)
    master.post(world.url("retire", 1))
    assert world.slot(1).retired
    services.recall(world.slot(1))
    finish(world)
    master.post(world.url("sequel"))
    sequel = Campaign.objects.exclude(pk=world.campaign.pk).get()
    assert_psyker(sequel.slots.get(number=1).character.to_engine(""))
    assert_psyker(sheet(world))


def test_a_finished_campaign_keeps_the_abilities_that_its_veteran_had(world):
    before = as_read(finish(play(make_psyker(world))))
    assert "Mindfire" in before[0][0]
    sequel = sequel_of(world, 1)()

    edit(sequel, {"class_name": "Witch", "abilities-0-name": "Hex", "abilities-1-DELETE": "on"})

    assert [one.name for one in sheet(sequel).abilities] == ["Hex", "Sidestep", "Tunneller"]
    assert as_read(world) == before


def test_a_closed_stage_keeps_the_sheets_that_it_began_with(world):
    squad = field_squad(make_psyker(world))
    play(world)

    edit(world, {"class_id": "tank", "abilities-0-DELETE": "on"})
    EnemyProfile.objects.filter(pk=squad.pk).update(ability_data=[])

    units = world.state.units
    for unit in (units["pg1"], next(one for one in units.values() if one.name.startswith(squad.name))):
        assert "Mindfire" in repr(unit)


@pytest.mark.rule("ABIL-9")
def test_no_page_file_or_answer_gives_a_player_a_hidden_enemys_abilities(world):
    field_squad(world)
    stage = world.start()
    world.play(ServerRoll())
    api = f"/api/v1/campaigns/{world.campaign.pk}/"
    battle = f"/api/v1/battles/{stage.battle.pk}/"
    urls = [
        stage.get_absolute_url(),
        *(world.url(name) for name in ("campaign", "history", "printing")),
        *(world.url(name, 1) for name in ("stage", "stage_log")),
        *(world.url("export", name) for name in ("markdown", "html", "csv", "json")),
        *(api + path for path in ("", "sheets/", "missions/", "stages/1/")),
        *(battle + path for path in ("", "log/")),
        "/api/v1/profiles/",
        "/enemies/",
    ]

    def told(member):
        client = world.client(member)
        pages = {url: client.get(url, follow=True).text for url in urls}
        assert "Dock guards" in pages[battle]
        secrets = (*(one.name for one in ABILITIES), "Rocket tube")
        return {url for url, page in pages.items() if any(secret in page for secret in secrets)}

    assert told(world.master) >= {battle, "/api/v1/profiles/", "/enemies/"}
    assert told(world.anna) == set()
    assert "Mindfire" not in fetch(world.client(world.anna), world.url("print_stage", 1))


def test_the_history_in_markdown_has_it_all(world):
    text = make_psyker(world).client(world.anna).get(world.url("export", "markdown")).text
    assert [words for words in ("Seer", "Mindfire", "Sidestep", "psyker", "2×") if words not in text] == []
    assert ("<b>sa" in text, " *ozono* " in text, "ozono" in text) == (False, False, True)


def test_an_archive_carries_it_all_into_the_battle_under_way(world):
    field_squad(make_psyker(world))
    world.start()
    data = archive(world.campaign)
    whole = json.loads(data)
    assert len(whole["party"][0]["character"]["abilities"]) == len(ABILITIES)
    assert "Mindfire" in json.dumps(whole["missions"][0])

    campaign = import_archive(create_account("Sergio", PASSWORD), data)

    moved = World(campaign, campaign.members.get(), None, None)
    assert_psyker(sheet(moved))
    assert_squad(moved.planned(1).mission.waves.first().profile.to_engine(""))
    assert (moved.state, undated(campaign)) == (world.state, undated(world.campaign))


@pytest.mark.parametrize("wrong", [{"class_name": ""}, {"abilities": []}, {"class": "tank"}])
def test_an_archive_with_half_a_written_class_is_refused(world, wrong):
    whole = json.loads(archive(make_psyker(world).campaign))
    whole["party"][0]["character"] |= wrong
    with pytest.raises(Refused, match="class"):
        import_archive(world.master.user, json.dumps(whole).encode())
