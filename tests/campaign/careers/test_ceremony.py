"""The end of a stage, as the master tells it and each screen shows it."""

import re

import pytest
from django.utils import timezone

from campaign.aftermath import applying, results
from campaign.aftermath.ceremony import ceremony
from campaign.people.screen import SUMMARY_HELD
from characters.models import Kind, Table
from jobs.models import Job
from tests.campaign.careers.deeds import closed, skirmish_at_the_station, tv, words
from tests.campaign.party.sagas import finish


def tell(world, step):
    return world.client(world.master).post(world.url("tell", world.stage.number), {"step": step}, follow=True)


def settle(world, member, character, kind, **answer):
    answer["reward"] = world.reward(character, kind).pk
    return world.client(member).post(world.url("settle", world.stage.number, character), answer, follow=True)


def phone(world, member):
    return words(world.client(member).get(world.url("stage", world.stage.number)))


@pytest.mark.rule("CAREER-1", "CAREER-2")
def test_the_result_and_then_each_character_are_told_on_the_tv_and_the_phones(world):
    killer, felled = skirmish_at_the_station(world)
    assert [step.key for step in ceremony(world.stage).steps] == [
        "result",
        *(f"character-{n}" for n in range(1, 7)),
        "end",
    ]
    for screen in (tv(world), phone(world, world.bruno), phone(world, world.master)):
        assert "Victory" in screen
        assert "+3 VP" in screen
    tell(world, "character-1")
    assert f"Opens 1 weapon crate Struck down by {killer} in round 1" in tv(world)
    assert ("Anna throws the die" in tv(world), "Throw a die" in phone(world, world.anna)) == (True, True)
    assert "Throw a die" not in phone(world, world.bruno)
    settle(world, world.anna, 1, Kind.SCAR, face=1)
    for screen in (tv(world), phone(world, world.bruno), phone(world, world.anna)):
        assert world.reward(1, Kind.SCAR).description in screen
        assert 'Movement 5" → 4"' in screen
    assert world.earned(1) == []
    tell(world, "character-2")
    assert f"Fells {felled}" in tv(world)
    assert "Crippling" not in tv(world)


@pytest.mark.rule("CAREER-1")
def test_repeated_taps_and_going_back_change_no_die_and_double_no_award(world, run_jobs):
    skirmish_at_the_station(world)
    for _tap in range(2):
        tell(world, "character-1")
        settle(world, world.anna, 1, Kind.SCAR, server="")
    run_jobs()
    faces = world.reward(1, Kind.SCAR).faces
    for step in ("character-2", "result", "character-1", "end"):
        tell(world, step)
        settle(world, world.anna, 1, Kind.SCAR, server="")
    run_jobs()
    assert (len(faces), world.reward(1, Kind.SCAR).faces) == (1, faces)
    assert "no longer there" in tell(world, "character-9").text


def test_a_step_that_a_correction_takes_away_gives_way_to_the_whole_page(world):
    results.set_finale(world.paper(), finale=True)
    tell(world, "prestige-1")
    results.set_died(world.stage, world.slot(1), died=True)
    assert ceremony(world.stage).now.key == "end"


@pytest.mark.rule("CAREER-2", "CAREER-3")
def test_a_paper_stage_has_no_result_until_it_is_told_and_takes_the_masters_words(world):
    world.paper(deaths=[1], goals=["primary"])
    assert ("writing down" in tv(world), "Victory" in tv(world)) == (True, False)
    master = world.client(world.master)
    master.post(world.url("reword", 1, 1), {"line": " Jams the\n<b>gate</b> "})
    master.post(world.url("reword", 1, 1), {"felled_by": "The Cantor"})
    assert (
        "140 characters at most"
        in master.post(world.url("reword", 1, 1), {"line": "x" * 141}, follow=True).text
    )
    tell(world, "character-1")
    assert "Jams the <b>gate</b> Struck down by The Cantor" in tv(world)
    world.scar(1, 1)
    world.close()
    master.post(world.url("reword", 1, 1), {"felled_by": "A ladder"})
    for page in (("history",), ("career", 1), ("character", 1)):
        assert "Struck down by A ladder" in words(world.client(world.bruno).get(world.url(*page)))


@pytest.mark.rule("CAREER-2")
def test_the_masters_line_replaces_the_logs_until_it_is_cleared(world):
    _killer, felled = skirmish_at_the_station(world)
    for line, told in (("Never blinks", "Never blinks"), ("", f"Fells {felled}")):
        results.reword(world.stage, world.slot(2), line=line)
        assert world.stage.participants.get(slot__number=2).outing.best == told
    assert all(participant.outing.best for participant in world.stage.participants.all())


@pytest.mark.rule("CAREER-4", "MOD-7")
def test_a_modification_that_does_nothing_says_so_and_goes_where_it_works(world):
    world.paper(crates=[1])
    flamer, rifle = (world.slot(n).character.weapons.first() for n in (1, 2))
    world.modify(1, 6)
    tell(world, "character-1")
    assert f"It changes nothing on {flamer}" in tv(world)
    assert "can be passed on" in tv(world)
    assert f"{world.slot(2)} {rifle}" in phone(world, world.anna)
    assert f"{world.slot(1)} {flamer}" not in phone(world, world.anna)
    tell(world, "character-2")
    assert 'name="give"' in world.client(world.anna).get(world.url("stage", 1)).text
    assert "can pass a modification on" in phone(world, world.anna)
    settle(world, world.anna, 1, Kind.MODIFICATION, give=rifle.pk)
    tell(world, "end")
    assert f"→ {world.slot(2)} · {rifle}" in tv(world)
    tell(world, "character-1")
    assert "changes nothing" not in tv(world)
    settle(world, world.anna, 1, Kind.MODIFICATION, give=flamer.pk)
    assert "changes nothing" in tv(world)
    settle(world, world.anna, 1, Kind.MODIFICATION, give=rifle.pk)
    for _attempt in range(2):
        world.close()
        assert (world.earned(1), [award.rule for award in rifle.awards.all()]) == ([], ["precise"])
        assert f"{world.slot(2)} · {rifle}" in phone(world, world.bruno)
        applying.take_back(world.stage, world.stage.attempt)


@pytest.mark.rule("CAREER-4", "SCAR-8")
def test_a_weapon_is_not_given_what_another_crate_gives_it(world):
    world.paper(crates=[1, 2])
    world.modify(1, 6)
    world.modify(2, 6)
    rifle = world.slot(2).character.weapons.first()
    assert "would add nothing" in settle(world, world.anna, 1, Kind.MODIFICATION, give=rifle.pk).text


@pytest.mark.rule("CAREER-6")
def test_the_finale_tells_its_ending_its_fallen_and_each_prestige_and_can_be_told_again(world):
    killer, felled = closed(world)
    finish(world)
    keys = [step.key for step in ceremony(world.stage).steps]
    assert keys == ["ending", "fallen", *(f"prestige-{n}" for n in range(2, 7)), "end"]
    told = {key: tell(world, key) and tv(world) for key in keys}
    assert f"It ends in victory, with “{world.planned(1).mission}”" in told["ending"]
    assert f"{world.slot(1)} Struck down by {killer} in round 1" in told["fallen"]
    assert ("Blooded rank 1 of 4" in told["prestige-2"], "5 → 6" in told["prestige-2"]) == (True, True)
    home = words(world.client(world.anna).get(world.url("campaign")))
    assert all(part in home for part in ("It ends in victory", killer, "rank 1 of 4"))
    assert not any("chapter" in text.lower() for text in (home, *told.values()))
    assert world.earned(2) == ["blooded"]
    assert all(part in told["end"] for part in (f"Fells {felled}", "Kills 1", "Crippling", "piercing"))
    assert told["end"].count("Blooded") == home.count("Blooded") == 5


@pytest.mark.rule("CAREER-1")
def test_the_tv_holds_the_summary_after_confirm_and_opens_the_next_evening_on_the_party(world):
    _killer, felled = closed(world)
    assert all(part in tv(world) for part in ("Victory", f"Fells {felled}", "Join a table"))
    assert phone(world, world.anna).count("For the group’s chat") == 1
    Job.objects.update(created_at=timezone.now() - SUMMARY_HELD)
    assert ("Victory" in tv(world), "Movement" in tv(world)) == (False, True)


@pytest.mark.rule("CAMP-3")
def test_a_new_chapter_has_a_scene_of_its_own(world):
    world.paper(3, goals=("primary", "secondary1", "secondary2", "secondary3"))
    assert [step.key for step in ceremony(world.stage).steps][-2:] == ["chapter-2", "end"]
    assert "Next: summary" in words(tell(world, "chapter-2"))
    assert "chapter 2 begins" in tv(world)


@pytest.mark.rule("CAREER-2")
def test_a_survivor_with_no_line_is_told_by_its_career(world):
    closed(world)
    world.paper(2, goals=["primary"])
    tell(world, "character-1")
    assert "after a career of 2 stages Victories 2 Deaths 1 Crippling injury" in tv(world)


@pytest.mark.rule("CAREER-2")
def test_one_who_fell_in_the_first_round_has_not_held_the_line(world):
    world.start()
    world.fight(deaths=[1])
    for number, held in ((1, False), (2, True)):
        tell(world, f"character-{number}")
        assert ("Holds the line" in tv(world)) == held


@pytest.mark.rule("CAREER-1", "CAREER-4")
def test_a_masters_own_rows_look_like_their_kind_and_may_be_applied_by_hand(world):
    tables = [Table.objects.create(owner=world.master.user, name=kind, kind=kind) for kind in Kind.values]
    for table in tables:
        table.rows.create(face=1, rule="effects", label=f"Own {table.kind}", text="Hums at night.")
    world.set_rules(tables)
    results.set_finale(world.paper(deaths=[1], crates=[2]), finale=True)
    world.scar(1, 1)
    world.modify(2, 1)
    for step in ("character-1", "character-2", "prestige-2"):
        tell(world, step)
        assert ("applies this by hand" in tv(world), "changes nothing" in tv(world)) == (True, False)
    world.close()

    def chips(url):
        return set(re.findall(r'class="chip (\w*)"[^>]*>Own (\w+)', world.client(world.anna).get(url).text))

    for url in (world.url("campaign"), f"/screen/{world.fresh().screen}/"):
        assert chips(url) == {("scar", "scar"), ("modification", "modification")}
    assert chips(world.url("character", 2)) == {("prestige", "prestige"), ("modification", "modification")}
