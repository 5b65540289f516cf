"""What the group takes away between evenings, and that it holds no secret."""

from io import BytesIO

import pytest
from django.db import transaction
from PIL import Image
from pypdf import PdfReader

from campaign.aftermath import applying, results
from campaign.history.services import version_of, write_account
from campaign.models import Stage
from campaign.party import personal
from campaign.recaps.text import OUTCOME_LENGTH, recap
from characters.models import Character
from missions.models import EnemyProfile, Mission, Secondary
from stratagems.models import DeckEntry
from tests.api.caller import Caller
from tests.campaign.archive.rich import AWKWARD
from tests.campaign.careers.deeds import closed, sequel_to, words
from tests.campaign.party.sagas import finish
from tests.campaign.story.telling import tell_of
from tests.printing.reading import squeezed


def keepsakes(world, member, run_jobs, number=1):
    client = world.client(member)
    client.post(world.url("recap", number))
    run_jobs()
    return [client.get(world.url("keepsake", number, name)) for name in ("picture", "booklet")]


def pages(booklet):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(booklet.content)).pages]


def test_the_end_of_a_stage_offers_its_recap_to_everybody(world):
    killer, felled = closed(world)
    lines = recap(world.stage).lines
    assert lines[:2] == [f"{world.campaign} · {world.stage}", "Victory. +3 VP, 3 in all."]
    assert f"Struck down by {killer} in round 1. Scar: Crippling injury." in lines[3]
    assert (lines[4], lines[-1]) == (
        f"• {world.slot(2)} — Fells {felled}.",
        "Chapter 1. 3 more points to the next chapter.",
    )
    assert " ".join(lines) in words(world.client(world.bruno).get(world.url("stage", 1)))
    assert Caller(world.anna.user).ok("get", f"campaigns/{world.campaign.pk}/stages/1/")["recap"] == lines


def test_a_recap_tells_what_followed_in_plain_words_and_cuts_it_short(world):
    tell_of(world, 1, victory="The relay *sings*.\n\n" + "Far away, " * 100)
    closed(world)
    told = recap(world.stage).lines[2]
    assert (told.startswith("The relay sings. Far away,"), told[-1], len(told)) == (True, "…", OUTCOME_LENGTH)


def test_the_fullest_recap_has_twelve_lines_at_most_and_its_files_are_made(world, run_jobs):
    everybody = list(range(1, 7))
    stage = world.paper(deaths=everybody, crates=everybody * 2, goals=["primary"])
    for number in everybody:
        results.reword(stage, world.slot(number), line=(AWKWARD * 4)[:140], felled_by="W" * 140)
        world.scar(number, 1)
        world.modify(number, 3)
        world.modify(number, 4, crate=2)
    world.close()
    assert len("\n".join(recap(world.stage).lines).splitlines()) <= 12
    picture, booklet = keepsakes(world, world.anna, run_jobs)
    assert (Image.open(BytesIO(picture.content)).size, len(pages(booklet))) == ((1080, 1350), 7)


def test_a_job_makes_the_files_while_the_page_shows_progress(world, run_jobs):
    closed(world)
    personal.write_story(world.slot(2), "Born at sea.", "", personal.story_version("", ""))
    write_account(world.stage, "It *rained*.", version_of(""))
    anna = world.client(world.anna)
    assert anna.post(world.url("recap", 1), follow=True).text.count("<progress") == 2
    _picture, booklet = keepsakes(world, world.anna, run_jobs)
    first, account, *sheets = pages(booklet)
    assert (squeezed("3 more points") in first, "itrained" in account, len(sheets)) == (True, True, 6)
    assert (squeezed("Crippling injury") in sheets[0], "bornatsea" in sheets[1]) == (True, True)
    assert round(PdfReader(BytesIO(booklet.content)).pages[0].mediabox.width * 25.4 / 72) == 95
    assert anna.get(world.url("recap", 1)).text.count(" download>") == 2
    applying.take_back(world.stage, 0)
    assert anna.get(world.url("keepsake", 1, "picture")).status_code == 302


def test_an_earlier_stage_has_its_picture_but_no_pdf_of_todays_sheets(world, run_jobs):
    for _stage in range(2):
        world.paper()
        world.close()
    assert [one.status_code for one in keepsakes(world, world.anna, run_jobs)] == [200, 302]


def change_every_secret(world):
    Mission.objects.update(notes="The pilot is a traitor")
    Mission.objects.exclude(pk=world.planned(1).mission_id).update(name="Betrayal", briefing="Run.")
    EnemyProfile.objects.filter(name__startswith="Segugio").update(wounds=40, armour=2, keywords="secret")
    DeckEntry.objects.update(copies=2)
    Character.objects.update(notes="I poisoned the well")


@pytest.mark.slow
@pytest.mark.rule("CAREER-5")
def test_a_changed_secret_changes_no_recap_picture_pdf_or_career_elsewhere(world, run_jobs):
    def received(change):
        with transaction.atomic():
            change(world)
            closed(world)
            assert world.state.is_hidden("e5")
            picture, booklet = keepsakes(world, world.master, run_jobs)
            told = [recap(world.stage).lines, picture.content, pages(booklet)]
            sequel = sequel_to(finish(world))
            client = sequel.client(sequel.bruno)
            told += [words(client.get(sequel.url(name, 1))) for name in ("career", "character")]
            told.append(
                Caller(sequel.bruno.user).ok("get", f"campaigns/{sequel.campaign.pk}/sheets/1/career/")
            )
            transaction.set_rollback(True)
        return told

    assert received(lambda _world: None) == received(change_every_secret)


def test_a_paper_stages_pool_of_secondaries_stays_out_of_its_recap(world):
    world.paper(goals=["secondary1"])
    world.close()
    told = " ".join(recap(Stage.objects.get()).lines)
    assert sum(secondary.name in told for secondary in Secondary.objects.all()) == 1


def test_a_career_elsewhere_tells_nothing_of_what_the_others_did(world):
    _killer, felled = closed(world)
    write_account(world.stage, "The mayor lied.", version_of(""))
    sequel = sequel_to(finish(world))
    page = words(sequel.client(sequel.anna).get(sequel.url("career", 1)))
    assert [
        told
        for told in (felled, "The mayor lied", str(world.slot(2)), world.planned(1).mission.primary)
        if told in page
    ] == []


def test_a_line_keeps_its_own_punctuation_and_a_defeat_gives_no_points(world):
    world.paper()
    for number, line in enumerate(("One shot!", "Asks “why?”", "Waits...", "Ducks"), 1):
        results.reword(world.stage, world.slot(number), line=line)
    world.close()
    lines = recap(world.stage).lines
    assert lines[1] == "Defeat. No VP."
    assert [line.partition(" — ")[2] for line in lines[2:6]] == [
        "One shot!",
        "Asks “why?”",
        "Waits...",
        "Ducks.",
    ]
