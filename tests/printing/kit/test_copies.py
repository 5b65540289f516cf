"""Each kind of kit, and what its reader may know."""

import pytest
from django.urls import reverse

from campaign.aftermath.results import leave_battle
from campaign.models import PartySlot
from campaign.stages.services import discard
from engine.data.commands import EndBattle, Reveal, ServerRoll
from missions.models import EnemyProfile, Mission, Wave
from tests.printing.kit.measuring import fetch_kit
from tests.printing.kit.raid import raid
from tests.printing.reading import fetch
from tests.skirmish.table import Table, client_of

SECRETS = ("cat", "dog", "owl", "ghost", "lever", "pit")
FROM_THE_START = "6 characters · 1 × Ugo · 6 × Guards · 1 × Chief"


def drawn(kit):
    return kit.text, [page.get_contents().get_data() for page in kit.pages]


@pytest.mark.rule("KIT-3")
def test_the_players_copies_do_not_change_with_the_secrets(world):
    master, player, copies = world.client(world.master), world.client(world.anna), []
    for word, count in (("Hidden", 1), ("Buried", 3)):
        planned = raid(world, word, count)
        urls = world.url("print_kit", planned.pk), reverse("missions:print_kit", args=[planned.mission_id])
        for url in urls:
            whole = fetch_kit(master, url, "master")
            assert all(whole.saying(f"{word} {thing}") for thing in SECRETS)
        stage = world.start()
        kits = [*(fetch_kit(master, url) for url in urls), fetch_kit(player, world.url("print_stage_kit", 1))]
        assert all(len(kit.saying("Guards")) == 6 for kit in kits)
        page = player.get(world.url("print_stage_kit", 1)).text
        copies.append((list(map(drawn, kits)), page[page.index('id="copy-players"') : page.index("</main>")]))
        world.play(EndBattle())
        leave_battle(stage)
        discard(stage)
    assert copies[0] == copies[1]


def test_only_a_copy_and_a_paper_on_offer_can_be_had(world):
    world.start()
    player, url = world.client(world.anna), world.url("print_stage_kit", 1)
    for query in ({"copy": "master", "paper": "a4"}, {"paper": "a3"}, {"paper": ""}):
        assert player.get(url, query).status_code == 404
    assert "copy=master" not in player.get(url).text


def test_a_stage_on_paper_has_no_kit(world):
    world.paper()
    assert world.client(world.anna).get(world.url("print_stage_kit", 1)).status_code == 404


@pytest.mark.rule("KIT-2")
def test_a_campaigns_kit_is_for_those_who_play(world):
    planned = raid(world)
    Mission.objects.update(written_for=6)
    PartySlot.objects.filter(number__gt=3).update(resting=True)
    kit = fetch_kit(world.client(world.master), world.url("print_kit", planned.pk))
    assert [len(kit.saying(world.slot(n).character.name)) for n in range(1, 7)] == [1, 1, 1, 0, 0, 0]
    assert len(kit.saying("Guards 1")) == len(kit.saying("Guards")) == 3
    assert len(kit.saying("Chief 2")) == 1
    assert len(kit.saying("Shocked")) == len(kit.saying("In cover")) == 3
    assert "Order" not in kit


def test_a_librarys_kit_has_blank_standees_for_the_party(world):
    kit = fetch_kit(world.client(world.master), reverse("missions:print_kit", args=[raid(world).mission_id]))
    assert sum(not kit.words_on(cut) for cut in kit.standees) == 6


def test_a_player_prints_the_party_before_any_stage(world):
    player, url = world.client(world.anna), world.url("print_party_kit")
    assert url in player.get(world.url("printing")).text
    assert len(fetch_kit(player, url).standees) == 6


def test_a_stages_kit_has_a_lurker_once_it_is_known(world):
    raid(world)
    world.start()
    world.play(ServerRoll(), Reveal(unit=world.state.lurkers[0]))
    assert fetch_kit(world.client(world.anna), world.url("print_stage_kit", 1)).saying("Hidden cat 4")


@pytest.mark.rule("KIT-1", "KIT-3")
def test_a_skirmishs_guest_prints_its_squad_enemies_and_orders(db):
    table = Table()
    guest, plan = client_of(table.gino), table.skirmish.plan
    page = guest.get(table.url("skirmish")).text
    assert table.url("kit") in page
    assert "1 ammunition marker" in page
    kit = fetch_kit(guest, table.url("kit"), paper="letter")
    assert all(kit.saying(sheet.name) for sheet in plan.choices.lineup.sheets)
    assert kit.saying(f"{plan.setup.profiles[0].name} 1")
    assert len(kit.standees) == len(plan.choices.lineup.sheets) + sum(wave.count for wave in plan.setup.waves)
    assert kit.saying("Order: engage")


def test_a_kit_of_too_many_sheets_is_refused(world):
    planned = raid(world)
    EnemyProfile.objects.update(unit_size=20)
    Wave.objects.filter(mission=planned.mission, round=2).update(count=60)
    master, url = world.client(world.master), world.url("print_kit", planned.pk)
    response = master.get(url, {"copy": "master", "paper": "a4"})
    assert response.status_code == 400
    assert "more than 40 sheets" in response.text
    assert [f'href="?copy={copy}' in response.text for copy in ("master", "players")] == [False, True]


@pytest.mark.rule("KIT-3")
def test_every_briefing_says_what_is_needed_and_only_the_masters_has_secrets(world):
    planned = raid(world)
    master, player = world.client(world.master), world.client(world.anna)
    for whole in (
        fetch(master, world.url("print_masters_briefing", planned.pk)),
        master.get(world.url("campaign")).text,
    ):
        assert FROM_THE_START in whole
        assert "1 × Hidden cat · 1 × Hidden dog · 1 × Hidden owl · 1 × Hidden ghost" in whole
        assert "2 objectives · 1 crate · 2 ammunition markers" in whole
    before = fetch(master, world.url("print_briefing", planned.pk))
    battle = world.start().get_absolute_url()
    screens = (
        player.get(battle),
        world.client(None).get(reverse("campaign:screen", args=[world.campaign.screen])),
    )
    for public in (before, fetch(player, world.url("print_stage", 1)), *(one.text for one in screens)):
        assert FROM_THE_START in public
        assert "1 objective · 1 crate · 1 ammunition marker" in public
        assert "1 building · 1 barricade · 1 crater" in public
        assert not any(text in public for text in ("Hidden cat", "Hidden dog", "of rubble"))
    # Onlookers see the dashboard.
    assert f"{FROM_THE_START}</li>" in master.get(battle).text


@pytest.mark.rule("KIT-3")
def test_with_no_board_the_terrain_is_a_suggestion_and_is_in_the_kit(world):
    planned = raid(world)
    Mission.objects.update(board="", objectives=3, crates=0)
    master = world.client(world.master)
    briefing = fetch(master, world.url("print_briefing", planned.pk))
    assert "3 objectives · 1 ammunition marker" in briefing
    assert "A suggestion: 2 buildings · 4 barricades" in briefing
    kit = fetch_kit(master, world.url("print_kit", planned.pk))
    assert [len(kit.saying(piece)) for piece in ("Objective", "Building", "Barricade")] == [3, 2, 4]
