import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import escape

from accounts.services import create_account
from missions.archive import mission_record
from missions.boards.data import Board, Crate, board_of
from missions.boards.services import save_board
from missions.models import EnemyProfile, Mission, Secondary
from missions.services import copy_profile
from tests.stratagems.library import AWKWARD, fields_of, rows, submit

NAMED = {"name": "Raid", "primary": "Win"}


def wave(profile, count="1", round_="1"):
    return {"profile": profile.pk, "count": count, "round": round_}


def test_a_mission_is_written_with_its_enemies(master, things):
    enemies = rows("waves", wave(things.profile, "2", "3"), wave(things.profile))

    submit(master, reverse("missions:new"), NAMED | enemies | {"name": AWKWARD, "crates": "2"})

    mission = Mission.objects.get(name=AWKWARD)
    assert [(one.count, one.round) for one in mission.waves.all()] == [(1, 1), (2, 3)]
    assert (mission.crates, mission.objectives, mission.deck) == (2, 0, None)
    page = master.get(reverse("missions:index")).text
    assert escape(AWKWARD) in page
    assert AWKWARD not in page


@pytest.mark.slow
def test_the_starter_content_comes_through_the_editors_unchanged(master, things):
    before = [mission_record(mission) for mission in Mission.objects.all()]

    for name, model in {"edit": Mission, "edit_profile": EnemyProfile, "edit_secondary": Secondary}.items():
        for thing in model.objects.all():
            assert submit(master, reverse(f"missions:{name}", args=[thing.pk])).status_code == 302

    assert [mission_record(mission) for mission in Mission.objects.all()] == before


@pytest.mark.parametrize(
    ("answers", "field"),
    [
        (lambda profile: {"secondaries_drawn": "4"}, "secondaries_drawn"),
        (lambda profile: {"objectives": "13"}, "objectives"),
        (lambda profile: {"name": "a\0b"}, "name"),
        (lambda profile: rows("waves", wave(profile, "0")), "waves-0-count"),
        (lambda profile: rows("waves", wave(profile, "50"), wave(profile, "45", "2")), "waves-1-count"),
    ],
)
def test_a_limit_is_stated_at_its_field(master, things, answers, field):
    page = submit(master, reverse("missions:new"), NAMED | answers(things.profile)).text

    assert f'id="id_{field}_error"' in page
    assert Mission.objects.filter(starter_key="").count() == 0


def test_another_masters_things_cannot_be_seen_or_borrowed(client, things):
    client.force_login(create_account("Other", "a long password"))
    borrowed = {"deck": things.deck.pk, "secondaries": things.secondary.pk} | rows(
        "waves", wave(things.profile)
    )

    page = submit(client, reverse("missions:new"), NAMED | borrowed).text

    assert page.count('class="errorlist') >= 2
    assert things.profile.name not in page + client.get(reverse("missions:index")).text
    assert Mission.objects.filter(starter_key="").count() == 0


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("/campaigns/1/", "/campaigns/1/"), ("//elsewhere.invalid/", "/missions/"), ("name", "/missions/")],
)
def test_saving_leads_back_only_within_the_site(master, wanted, given):
    assert submit(master, reverse("missions:new", query={"next": wanted}), NAMED).url == given


@pytest.mark.rule("SHEET-4")
def test_an_enemy_can_be_written_in_the_middle_of_a_mission(master):
    enemy = {"name": "Rats", "unit_size": "10", "invulnerable": "5+", "keywords": "beast,  swarm"}

    to_enemy = submit(master, reverse("missions:new", query={"next": "/home/"}), NAMED | {"then": "profile"})
    full_form = re.search('href="([^"]+)">Use the full form', master.get(to_enemy.url).text)[1]
    to_mission = submit(master, unescape(full_form), enemy)
    done = submit(master, to_mission.url, rows("waves", wave(EnemyProfile.objects.get())))

    sheet = Mission.objects.get().waves.get().profile.to_engine("p")
    assert (sheet.models, sheet.stats.invulnerable, sheet.keywords) == (10, 5, ("beast", "swarm"))
    assert done.url == "/home/"


def test_a_stale_mission_keeps_its_newer_enemies(master, things):
    url = reverse("missions:edit", args=[things.mission.pk])
    old = fields_of(master.get(url).text)
    submit(master, url, {"waves-0-count": "7"})

    assert "changed somewhere else" in master.post(url, old).text
    assert things.mission.waves.first().count == 7


@pytest.mark.parametrize("kind", ["profile", "secondary"])
def test_what_a_mission_uses_stays_until_the_mission_goes(master, things, kind):
    thing = getattr(things, kind)
    url = reverse(f"missions:delete_{kind}", args=[thing.pk])

    assert "first take it out of" in master.post(url, follow=True).text
    for mission in Mission.objects.all():
        master.post(reverse("missions:delete", args=[mission.pk]))
    master.post(url)
    assert not type(thing).objects.filter(pk=thing.pk).exists()


def test_copies_are_whole_and_leave_the_original_alone(master, things):
    before = mission_record(things.mission)

    master.post(reverse("missions:copy", args=[things.mission.pk]))
    master.post(reverse("missions:copy_profile", args=[things.profile.pk]))

    copy = mission_record(Mission.objects.latest("pk"))
    assert (copy.waves, copy.secondaries, copy.deck) == (before.waves, before.secondaries, before.deck)
    assert EnemyProfile.objects.latest("pk").to_engine("p").weapons == things.profile.to_engine("p").weapons
    assert mission_record(things.mission) == before


def test_a_board_saved_in_another_tab_costs_the_editor_nothing(master, things):
    mission, url = things.mission, reverse("missions:edit", args=[things.mission.pk])
    typed = fields_of(master.get(url).text) | {"notes": "Mine", "crates": mission.crates}
    board = board_of(mission)
    save_board(mission, Board(board.width, board.depth, (*board.pieces, Crate(x=1, y=1))), mission.revision)
    assert master.post(url, typed).status_code == 302
    saved = Mission.objects.get(pk=mission.pk)
    assert (saved.notes, saved.crates, board_of(saved).count(Crate)) == ("Mine", *[mission.crates + 1] * 2)
    assert "changed somewhere else" in master.post(url, typed | {"notes": "Stale"}).text


@pytest.mark.parametrize(
    ("then", "lacking", "errand"),
    [
        ("profile", {"goal_kind": "kill"}, "missions:type_enemies"),
        ("import", {"goal_kind": "kill"}, "missions:import_units"),
        ("secondary", {"primary": ""}, "missions:new_secondary"),
    ],
)
def test_an_errand_is_not_refused_for_want_of_what_it_goes_to_make(master, then, lacking, errand):
    here = reverse("missions:new")
    assert submit(master, here, NAMED | lacking).status_code == 200
    sent = submit(master, here, NAMED | lacking | {"then": then})
    assert sent.url.startswith(reverse(errand, query={"next": here, "draft": here}))
    assert not Mission.objects.exists()


def test_a_board_is_drawn_for_a_new_mission_whose_goal_needs_it(master):
    sent = submit(
        master, reverse("missions:new"), NAMED | {"goal_kind": "activate", "briefing": "Go", "then": "board"}
    )
    mission = Mission.objects.get()
    assert (mission.name, mission.briefing) == ("Raid", "Go")
    assert sent.url.startswith(reverse("missions:board", args=[mission.pk]))


def test_the_list_of_enemies_is_on_the_page_once(master, things):
    unused = copy_profile(things.profile)
    page = master.get(reverse("missions:edit", args=[things.mission.pk])).text
    assert page.count(escape(unused.name)) == 1


def test_the_scaling_says_which_number_it_cannot_read(master, things):
    url = reverse("missions:edit", args=[things.mission.pk])
    typed = fields_of(master.get(url).text)

    assert "notice" not in master.post(f"{url}?preview", typed).text
    assert (
        "“few” cannot be used in “Units”"
        in master.post(f"{url}?preview", typed | {"waves-0-count": "few"}).text
    )
