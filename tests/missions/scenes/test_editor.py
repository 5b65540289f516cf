import pytest
from django.urls import reverse
from msgspec.structs import replace

from accounts.services import create_account
from common.refusals import Refused
from engine.data.scenes import MOST_SCENES, When
from missions.archive import mission_record
from missions.boards.data import Objective
from missions.boards.services import save_board, stored_board
from missions.models import Mission
from missions.packs.services import export_pack, import_pack
from missions.scenes.models import Deed, Scene
from missions.scenes.script import script_of
from missions.scenes.services import save_script
from missions.services import copy_mission, delete_profile, delete_secondary, setup_of
from stratagems.services import delete_card, save_card
from tests.battles.test_pages import text_of
from tests.engine.table import pg
from tests.missions.scenes.written import OPENING, WHISPER, scene, second_form, with_scenes
from tests.stratagems.library import AWKWARD, check_owner_only, fields_of, submit


@pytest.fixture(autouse=True)
def _with_no_starter_scenes(things):
    Scene.objects.all().delete()


@pytest.fixture
def mission(things):
    return with_scenes(things.mission)


def new(mission, preset=""):
    return reverse("missions:new_scene", args=[mission.pk], query={"preset": preset})


def listed(master, mission):
    return text_of(master.get(reverse("missions:scenes", args=[mission.pk])))


def act(master, mission, **fields):
    url = reverse("missions:scenes", args=[mission.pk])
    return text_of(master.post(url, fields_of(master.get(url).text) | fields, follow=True))


@pytest.mark.parametrize("name", ["scenes", "new_scene", "edit_scene"])
def test_only_the_owner_gets_in(client, owner, mission, name):
    check_owner_only(client, owner, f"missions:{name}", [mission.pk, *["phase"] * (name == "edit_scene")])


def test_a_second_phase_asks_only_what_it_turns_into(master, things):
    mission, form = things.mission, second_form(things.mission)
    refused = submit(master, new(mission, "phase"), {"deeds-0-text": AWKWARD})
    assert refused.text.count('aria-invalid="true"') == 1
    master.post(new(mission, "phase"), fields_of(refused.text) | {"deeds-1-into": form.pk})
    assert "down to half wounds" in listed(master, mission)
    assert "turns into The Thing Beneath, at full wounds" in listed(master, mission)
    assert Deed.objects.first().text == AWKWARD


@pytest.mark.parametrize(
    ("preset", "said"),
    [("message", "When an objective is activated"), ("countdown", "The battle ends as it")],
)
def test_other_presets_are_whole_as_they_come(master, things, preset, said):
    submit(master, new(things.mission, preset))
    assert said in listed(master, things.mission)


def test_the_preview_says_the_scene_or_what_it_lacks(master, things):
    url = reverse("missions:new_scene", args=[things.mission.pk], query={"preview": ""})
    fields = fields_of(master.get(new(things.mission, "countdown")).text) | {"name": ""}
    assert "At the end of round 5, and then every 2 rounds" in text_of(
        master.post(url, fields | {"every": "2"})
    )
    assert "Which round?" in text_of(master.post(url, fields | {"round": "soon"}))
    assert not Scene.objects.exists()


def test_saving_each_scene_untouched_changes_nothing(master, mission):
    before = mission_record(mission)
    for written in script_of(mission):
        assert (
            submit(master, reverse("missions:edit_scene", args=[mission.pk, written.scene.key])).status_code
            == 302
        )
    submit(master, reverse("missions:edit", args=[mission.pk]))
    assert mission_record(Mission.objects.get(pk=mission.pk)) == before


def test_a_form_sent_twice_makes_one_scene(master, things):
    fields = fields_of(master.get(url := new(things.mission, "message")).text)
    answers = [master.post(url, fields).status_code for _ in range(2)]
    assert (answers, Scene.objects.count()) == ([302, 200], 1)


def test_a_scene_must_do_something(master, things):
    assert (
        "at least one thing" in submit(master, new(things.mission, "message"), {"deeds-0-DELETE": "on"}).text
    )


def test_scenes_are_put_in_order_and_deleted_unless_another_follows(master, mission):
    act(master, mission, up="phase")
    assert "that follow this one: Echo" in act(master, mission, delete="ambush")
    act(master, mission, delete="echo")
    assert [one.key for one in mission.scenes.all()][:5] == ["phase", "opening", "whisper", "ambush", "help"]


def test_a_mission_is_not_saved_without_what_its_scenes_name(master, mission):
    url = reverse("missions:edit", args=[mission.pk])
    fields = {name: value for name, value in fields_of(master.get(url).text).items() if "lurking" not in name}
    assert "“Ambush” reveals lurkers that the mission does not have" in text_of(master.post(url, fields))


def test_what_a_scene_uses_cannot_be_deleted(mission):
    deeds = {deed.kind: deed for deed in Deed.objects.all()}
    card = deeds["play"].card
    card.entries.all().delete()
    for delete, thing in (
        (delete_profile, deeds["transform"].into),
        (delete_secondary, deeds["add_goal"].secondary),
        (delete_card, card),
    ):
        with pytest.raises(Refused, match=f"cannot be deleted: first take it out of .*{mission}"):
            delete(thing)


def test_a_scene_follows_its_objective_around_the_board(mission):
    board = stored_board(mission)
    others = tuple(piece for piece in board.pieces if not isinstance(piece, Objective))
    first, *rest = (piece for piece in board.pieces if isinstance(piece, Objective))
    moved = save_board(mission, replace(board, pieces=(*others, *rest, first)), mission.revision)
    assert moved.scenes.get(key="ambush").number == len(rest) + 1
    with pytest.raises(Refused, match="“Ambush” is about objective"):
        save_board(moved, replace(board, pieces=(*others, *rest)), moved.revision)


def test_a_mission_has_so_many_scenes_at_most(things):
    script = [scene(f"s{n}", When.MASTER, Deed(kind="finish")) for n in range(MOST_SCENES + 1)]
    with pytest.raises(Refused, match="room for 30 scenes"):
        save_script(things.mission, script, things.mission.revision)


def test_the_enemies_that_a_scene_brings_grow_with_the_party(mission):
    def brought(size):
        scenes = setup_of(mission, lambda _sides: 1, tuple(pg(f"pg{n}") for n in range(size))).scenes
        return next(one for one in scenes if one.key == "echo").deeds[0].count

    assert (mission.written_for, brought(6), brought(3)) == (6, 2, 1)


def test_a_copy_and_a_pack_carry_every_scene(owner, mission):
    record = mission_record(mission)
    assert (
        len(record.scenes),
        OPENING in record.handouts.values(),
        any(w.lurking for w in record.waves),
    ) == (7, True, True)
    pack = export_pack([mission])
    [brought] = import_pack(create_account("Sergio", "a long password"), pack).added
    assert (
        mission_record(brought) == record == replace(mission_record(copy_mission(mission)), name=record.name)
    )
    assert import_pack(owner, pack).already_there == [mission.name]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"subject": "ambush"', b'"subject": "gone"', "follows a scene"),
        (b'"key": "echo"', b'"key": "ambush"', "key"),
        (b'"key": "echo"', b'"key": "../echo"', "key"),
        (b'"title": "A voice"', b'"title": ""', "Title"),
        (WHISPER.encode(), WHISPER.encode() * 100, "2000 characters"),
    ],
)
def test_a_pack_with_a_broken_scene_adds_nothing(mission, old, new, said):
    pack, heir = export_pack([mission]), create_account("Sergio", "a long password")
    with pytest.raises(Refused, match=said):
        import_pack(heir, pack.replace(old, new))
    assert (Mission.objects.filter(owner=heir).exists(), Scene.objects.count()) == (False, 7)


def test_a_mission_still_travels_after_its_scenes_card_has_stopped_bringing_enemies(mission):
    deed = Deed.objects.get(kind="play")
    Deed.objects.filter(pk=deed.pk).update(profile=second_form(mission, "Only by this card"))
    save_card(deed.card, replace(deed.card.to_engine(), effects=()), deed.card.revision)
    [brought] = import_pack(create_account("Sergio", "a long password"), export_pack([mission])).added
    assert mission_record(brought) == mission_record(mission)


def test_a_scene_that_names_an_enemy_by_the_id_0_is_refused(master, mission):
    url = reverse("api:mission", args=[mission.pk])
    stored = master.get(url).json()
    stored["scenes"][0]["enemy"] = 0
    answer = master.put(url, stored, "application/json")
    assert (answer.status_code, "no such thing: enemy 0" in answer.text) == (400, True)
