"""Writing a story through its pages and the API, and sending it on."""

import json
from base64 import b64encode
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image

from accounts.services import create_account
from campaign.archive.services import import_archive
from campaign.archive.writing import story_pack
from campaign.home.deletion import erase
from campaign.models import Campaign
from campaign.story import marks, passages
from common.refusals import Refused
from jobs.models import Job
from missions.boards.data import Crate, board_of
from missions.boards.services import save_board
from missions.models import Mission
from missions.packs.services import export_pack, import_pack
from missions.pictures import services as pictures
from missions.pictures.models import Picture
from missions.pictures.uses import sweep
from missions.story.data import EarnedBy, Prize, PrizeKind
from tests.api.caller import Caller
from tests.campaign.story.routes import COVERED
from tests.campaign.story.telling import image, open_now, picture, play, tell_of, upload, write
from tests.campaign.world import PASSWORD, World, signed_in


def test_every_route_lets_in_only_those_it_is_for(world):
    tag, pk, planned = picture(), world.campaign.pk, world.planned(1)
    passage = write(world, "premise", "Salt", picture=tag).pk
    mission = tell_of(world, 1, Prize("map", PrizeKind.HANDOUT, "Map", picture=tag)).pk
    play(world, 1, won=True)
    masters, members, accounts = {"master"}, {"master", "player"}, {"master", "stranger"}
    cases = {
        **{f"campaign:{name}": ("get", [pk], masters) for name in ("the_story", "new_passage")},
        "campaign:edit_passage": ("get", [pk, passage], masters),
        "campaign:change_story": ("post", [pk], masters),
        "campaign:journal": ("get", [pk], members),
        "campaign:mission_story": ("get", [pk, planned.pk], masters),
        "campaign:picture": ("get", [pk, tag], members),
        "campaign:screen_picture": ("get", [world.campaign.screen, tag], {*members, "stranger", "nobody"}),
        "campaign:settle_prize": ("post", [pk, 1], members),
        "campaign:add_prize": ("get", [pk, 1], masters),
        **{f"missions:{name}": ("get", [mission], masters) for name in ("story", "new_prize")},
        "missions:edit_prize": ("get", [mission, "map"], masters),
        "missions:picture": ("get", [tag], masters),
        **{f"api:{name}": ("get", [pk], members) for name in ("open_missions", "journal")},
        **{f"api:{name}": ("get", [pk], masters) for name in ("passages", "marks")},
        "api:passage": ("delete", [pk, passage], masters),
        "api:campaign_picture": ("get", [pk, tag], members),
        "api:prizes": ("post", [pk, 1], masters),
        "api:prize": ("post", [pk, 1, "map"], members),
        "api:pictures": ("post", [], accounts),
        "api:picture": ("get", [tag], masters),
    }
    assert cases.keys() == COVERED
    people = {
        "master": world.master.user,
        "player": world.anna.user,
        "stranger": create_account("Sergio", PASSWORD),
        "nobody": None,
    }
    clients = {who: signed_in(user) for who, user in people.items()}
    for name, (method, args, allowed) in cases.items():
        let_in = set()
        for who, client in clients.items():
            with transaction.atomic():
                answer = getattr(client, method)(
                    reverse(name, args=args, query={"kind": "handout"}), content_type="application/json"
                )
                transaction.set_rollback(True)
            if answer.status_code not in (401, 404) and "sign-in" not in answer.get("Location", ""):
                let_in.add(who)
        assert let_in == allowed, name


@pytest.mark.rule("STORY-1")
def test_a_picture_is_scaled_down_and_outlasts_a_form_that_comes_back(world):
    master, url = world.client(world.master), world.url("new_passage") + "?kind=chapter"
    refused = master.post(url, {"revision": 0, "chapter": 2, "picture-file": upload(size=(4000, 1000))})
    tag = refused.context["form"]["picture"].value()
    assert Image.open(BytesIO(master.get(world.url("picture", tag)).content)).size == (1280, 320)
    master.post(url, {"revision": 0, "chapter": 2, "title": "Deep", "picture": tag})
    [chapter] = world.campaign.passages.all()
    assert chapter.picture == tag
    assert "written already" in master.post(url, {"revision": 0, "chapter": 2, "title": "Again"}).text
    edit = {"revision": 0, "chapter": 2, "title": "Deep", "picture": tag, "picture-remove": "on"}
    master.post(world.url("edit_passage", chapter.pk), edit)
    assert world.campaign.passages.get().picture == ""
    assert "Open it again" in master.post(world.url("edit_passage", chapter.pk), edit).text


def test_what_is_no_picture_or_is_anothers_or_one_too_many_is_refused(world, monkeypatch):
    master, url = world.client(world.master), world.url("new_passage") + "?kind=handout"
    theirs, answers = (
        pictures.keep(create_account("Sergio", PASSWORD), image("blue")),
        {"revision": 0, "title": "Map"},
    )
    assert "no longer there" in master.post(url, answers | {"picture": theirs}).text
    assert (
        "not a picture"
        in master.post(url, answers | {"picture-file": SimpleUploadedFile("a.png", b"<svg/>")}).text
    )
    monkeypatch.setattr(pictures, "MOST_TO_AN_ACCOUNT", 0)
    assert "pictures at most" in master.post(url, answers | {"picture-file": upload()}).text
    assert not world.campaign.passages.exists()


def test_a_picture_goes_once_nothing_has_used_it_for_a_while(world):
    Picture.objects.all().delete()
    used, unused, fresh = (
        pictures.keep(world.master.user, image(colour)) for colour in ("red", "green", "blue")
    )
    tell_of(world, 1, Prize("map", PrizeKind.HANDOUT, "Map", picture=used))
    play(world, 1, won=True)
    tell_of(world, 1)
    Picture.objects.exclude(tag=fresh).update(sent_at=timezone.now() - timedelta(days=16))
    sweep()
    assert set(pictures.jpegs([used, unused, fresh])) == {used, fresh}
    erase(world.fresh())
    sweep()
    assert set(pictures.jpegs([used, fresh])) == {fresh}
    assert Job.objects.filter(kind=pictures.SWEEP, due_at__gt=timezone.now() + pictures.KEPT_UNUSED).exists()


def test_a_scene_and_an_enemy_take_a_picture(world):
    master, mission = world.client(world.master), world.planned(1).mission
    deed = {
        "deeds-0-kind": "show",
        "deeds-0-to": "everyone",
        "deeds-0-title": "Look",
        "deeds-0-picture-file": upload(),
    }
    scene = {"revision": mission.revision, "name": "A", "when": "master", "unmarked": "False"}
    master.post(
        reverse("missions:new_scene", args=[mission.pk]),
        scene | deed | {"deeds-TOTAL_FORMS": 1, "deeds-INITIAL_FORMS": 0},
    )
    tag = mission.scenes.get().deeds.get().picture
    assert tag in master.get(reverse("missions:edit_scene", args=[mission.pk, mission.scenes.get().key])).text
    api, url = Caller(world.master.user), f"profiles/{mission.waves.first().profile_id}/"
    assert api.put(url, api.get(url) | {"picture": tag})["picture"] == tag


@pytest.mark.rule("SCENE-7")
def test_a_find_follows_its_crate_on_the_board_and_keeps_it_there(world):
    master, mission = world.client(world.master), world.planned(1).mission
    answers = {
        "revision": mission.revision,
        "row": "mastery",
        "earned_by": "crate",
        "crate": 2,
        "place": "Armoury",
    }
    url = reverse("missions:new_prize", args=[mission.pk], query={"kind": "crate"})
    master.post(url, answers)
    assert "holds another reward" in master.post(url, answers | {"revision": mission.revision + 1}).text
    mission.refresh_from_db()
    board = board_of(mission)
    first, second = (piece for piece in board.pieces if isinstance(piece, Crate))

    def without(piece):
        return replace(board, pieces=tuple(one for one in board.pieces if one != piece))

    with pytest.raises(Refused, match="crate 2"):
        save_board(mission, without(second), mission.revision)
    [find] = save_board(mission, without(first), mission.revision).story.prizes
    assert (find.crate, find.place, find.earned_by) == (1, "Armoury", EarnedBy.CRATE)


@pytest.mark.rule("STORY-9")
def test_a_campaign_travels_as_one_pack_with_no_people_or_results(saga):
    passages.show(write(saga, "handout", "A map"), saga.slot(1))
    fresh = story_pack(saga.campaign)
    play(saga, 1, won=True)
    marks.set_mark(saga.campaign, "A thing", on=True)
    data = saga.client(saga.master).get(saga.url("export", "pack")).content
    assert data == fresh
    assert [name for name in (b"Anna", b"Bruna Ferrante") if name in data] == []
    erase(saga.fresh())
    Picture.objects.all().delete()
    heir = create_account("Sergio", PASSWORD)
    for _again in range(2):
        copy = World(import_archive(heir, data), None, None, None)
    assert (story_pack(copy.campaign), open_now(copy)) == (data, [1])
    assert (Mission.objects.filter(owner=heir).count(), Picture.objects.count()) == (8, 6)
    with pytest.raises(Refused, match="page of campaigns"):
        import_pack(heir, data)


def _loop(pack):
    pack["missions"][4]["ways"]["after"] = "mission7"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda pack: pack["pictures"].popitem(), "does not hold"),
        (
            lambda pack: pack["pictures"].update(
                dict.fromkeys(pack["pictures"], b64encode(image()).decode())
            ),
            "Picture",
        ),
        (lambda pack: pack["missions"][1]["ways"].update(if_won="nowhere"), "Forks and rewards"),
        (lambda pack: pack["passages"].append(pack["passages"][0] | {"key": "other"}), "The story"),
        (lambda pack: pack["missions"][0]["mission"]["story"]["prizes"][0].pop("row"), "kind"),
        (_loop, "neither would ever open"),
    ],
)
def test_a_damaged_pack_is_refused_with_its_cause_and_leaves_nothing(saga, damage, cause):
    pack, heir = json.loads(story_pack(saga.campaign)), create_account("Sergio", PASSWORD)
    damage(pack)
    with pytest.raises(Refused, match=cause):
        import_archive(heir, json.dumps(pack).encode())
    assert (Campaign.with_deleted.count(), Mission.objects.count()) == (1, 8)


def test_a_pack_of_missions_carries_their_pictures(saga):
    data, heir = export_pack([saga.planned(3).mission]), create_account("Sergio", PASSWORD)
    Picture.objects.all().delete()
    [mission] = import_pack(heir, data).added
    assert (export_pack([mission]), Picture.objects.count()) == (data, 1)


def test_the_api_writes_a_story_and_plays_it(world):
    master, anna, home = Caller(world.master.user), Caller(world.anna.user), f"campaigns/{world.campaign.pk}/"
    tag = master.post("pictures/", {"file": b64encode(image(kind="PNG")).decode()})["tag"]
    ending = master.post(f"{home}passages/", {"kind": "ending", "title": "Afloat", "picture": tag})
    first, second = (world.planned(n).mission_id for n in (1, 2))
    story = {
        "victory": "Hurrah",
        "prizes": [
            {
                "key": "edge",
                "kind": "modification",
                "row": {"rule": "mastery", "label": "", "text": "", "effects": []},
            }
        ],
    }
    assert (
        master.put(f"missions/{first}/", master.get(f"missions/{first}/") | {"story": story})["story"]
        == story
    )
    leg = master.patch(
        f"{home}missions/{first}/", {"if_won": {"ending": ending["id"]}, "if_lost": {"mission": second}}
    )
    assert (leg["standing"], leg["if_lost"]["mission"]) == ("open", second)
    assert master.patch(f"{home}missions/{second}/", {"lock": {"mark": "Known"}})["standing"] == "locked"
    assert master.post(f"{home}marks/", {"name": "Known"}) == master.get(f"{home}marks/")["results"][0]
    master.post(f"{home}stages/", {"number": 1, "mission": first, "form": "paper"})
    stage = master.patch(f"{home}stages/1/", {"goals": {"primary": True}})
    assert (stage["outcome"], stage["ending"], anna.get(f"{home}stages/1/")["prizes"]) == (
        "Hurrah",
        ending["id"],
        [],
    )
    master.post(f"{home}stages/1/prizes/edge/", {"taker": next(iter(stage["prizes"][0]["takers"]))})
    master.post(f"{home}stages/1/prizes/", {"key": "x", "kind": "handout", "name": "A map"})
    world.close()
    assert [one["title"] for one in anna.get(f"{home}journal/")["results"]] == [
        "The Silent Station: Victory",
        "A map",
        "Afloat",
    ]
    assert "mastery" in world.earned(1)
