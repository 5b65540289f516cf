import pytest
from django.urls import reverse

from accounts.services import create_account
from accounts.setup import setup_path
from campaign.home.house_rules import HouseRulesForm
from campaign.home.services import create_starter
from campaign.models import Campaign
from campaign.people import members
from engine.data.commands import ServerRoll
from engine.data.setup import HouseRules
from missions.models import Mission
from tests.campaign.world import PASSWORD, signed_in


def settings_form(client, world):
    form = client.get(world.url("settings")).context["form"]
    return {field.name: field.value() for field in form if field.value() is not False}


def screen(world):
    return signed_in(None).get(reverse("campaign:screen", args=[world.campaign.screen]))


def test_a_new_master_is_two_clicks_from_a_battle(db):
    client = signed_in(create_account("Marta", PASSWORD))
    assert reverse("campaign:starter") in client.get("/").text
    home = client.post(reverse("campaign:starter"), follow=True).context
    start = reverse("campaign:start", args=[home["campaign"].pk])
    battle = client.post(start, {"leg": home["planned"].pk, "number": home["number"]}, follow=True)
    assert (battle.resolver_match.view_name, battle.context["prompt_kind"]) == (
        "battles:battle",
        "initiative",
    )
    assert Campaign.objects.get().invitation in battle.text


def test_home_is_the_only_campaign_or_the_list_of_several(world):
    client = world.client(world.master)
    assert client.get("/").url == world.url("campaign")
    page = client.post(reverse("campaign:list"), {"name": "Seconda"}, follow=True)
    assert "Create the first character" in page.text
    assert [str(member.campaign) for member, _ in client.get("/").context["own"]] == [
        "Seconda",
        world.campaign.name,
    ]


def test_a_campaign_made_before_any_account_goes_to_the_first(db):
    campaign = create_starter(None)
    page = signed_in(None).post(setup_path(), {"name": "Marta", "password": PASSWORD}, follow=True)
    assert (page.context["campaign"], page.context["member"].is_master) == (campaign, True)


def test_every_house_rule_has_a_field_and_a_sentence():
    described = {name for name, field in HouseRulesForm.base_fields.items() if field.help_text}
    assert described == set(HouseRules.__struct_fields__) - {"modules", "settings"}


def test_house_rules_are_saved_checked_and_never_overwritten_by_a_stale_form(world):
    client = world.client(world.master)
    data = settings_form(client, world)
    assert list(client.post(world.url("settings"), data | {"round_limit": 0}).context["form"].errors) == [
        "round_limit"
    ]
    client.post(world.url("settings"), data | {"round_limit": 7, "friendly_fire_save": "on"})
    assert client.post(world.url("settings"), data | {"round_limit": 9}).context["form"].non_field_errors()
    assert world.fresh().house_rules == HouseRules(round_limit=7, friendly_fire_save=True)


def test_a_mission_written_from_the_campaign_joins_it(world):
    data = {"name": "Nuova", "primary": "Resistere", "objectives": 0, "crates": 0, "secondaries_drawn": 0}
    profile = world.planned(1).mission.waves.first().profile
    waves = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-profile": profile.pk, "0-count": 1, "0-round": 1}
    data |= {"goal_kind": "master", "written_for": 0, "allies-TOTAL_FORMS": 0, "allies-INITIAL_FORMS": 0}
    data |= {"revision": 0} | {f"waves-{name}": value for name, value in waves.items()}
    world.client(world.master).post(world.url("new_mission"), data)
    assert world.fresh().planned_missions.last().mission == Mission.objects.get(name="Nuova")


def test_a_players_home_follows_the_table(world):
    phone = world.client(world.anna)

    def seen():
        page = phone.get(world.url("campaign")).text
        revision = phone.get(f"/live/campaign/{world.campaign.pk}/").text
        assert f'data-revision="{revision}"' in page
        return revision, page.partition('data-go="')[2].partition('"')[0]

    steps = [seen()]
    battle = world.start().get_absolute_url()
    steps.append(seen())
    world.fight()
    steps.append(seen())
    assert f'data-go="{world.url("stage", 1)}"' in phone.get(battle).text
    world.close()
    steps.append(seen())
    assert [go for _, go in steps] == ["", battle, world.url("stage", 1), ""]
    assert len({revision for revision, _ in steps}) == 4


def test_a_player_settles_their_own_dice_on_the_page(world, run_jobs):
    world.start()
    world.fight(deaths=[1, 2], crates=[1], goals=["primary"])
    phone, master = world.client(world.anna), world.client(world.master)

    def settle(kind, character=1, **data):
        return phone.post(
            world.url("settle", 1, 1), {"reward": world.reward(character, kind).pk} | data, follow=True
        )

    assert "no longer there" in settle("scar", 2, face=1).text
    assert "A die shows 1 to 6" in settle("scar", face=7).text
    assert 'value="melee_skill"' in settle("scar", face=2).text
    settle("scar", choice="melee_skill")
    settle("modification", weapon=world.slot(1).character.weapons.last().pk)
    assert "The app is rolling" in settle("modification", server="").text
    world.scar(2, 1)
    run_jobs()
    master.post(world.url("correct", 1), {"goal": "secondary1", "done": 1})
    master.post(world.url("confirm", 1), {"attempt": 0})
    run_jobs()
    assert (world.stage.points, len(world.earned(1))) == (4, 2)
    assert "The sheets are up to date" in phone.get(world.url("stage", 1)).text


def test_the_master_can_leave_all_the_dice_to_the_server(world, run_jobs):
    world.paper(deaths=[1, 2, 3])
    world.scar(1, 1)
    world.client(world.master).post(world.url("roll_all", 1))
    assert len(run_jobs()) == 2
    assert [(bool(one.rule), one.by_server) for one in world.stage.rewards.all()] == [
        (True, False),
        *[(True, True)] * 2,
    ]


def test_the_shared_screen_follows_the_battle_until_it_is_revoked(world):
    feed, tv = f"/live/screen/{world.campaign.screen}/", signed_in(None)
    revisions = []
    for step in (lambda: None, world.start, lambda: world.play(ServerRoll())):
        step()
        page = screen(world).text
        revisions.append(tv.get(feed).text)
        assert f'data-revision="{revisions[-1]}"' in page
        assert (str(world.slot(1)) in page, world.campaign.code[:3] in page) == (True, True)
    assert len(set(revisions)) == 3
    members.replace_screen(world.fresh())
    assert screen(world).status_code == tv.get(feed).status_code == 404


@pytest.mark.parametrize("ended", [False, True])
def test_no_secret_reaches_a_player_or_the_shared_screen(world, ended):
    world.start()
    if ended:
        world.fight()
        world.close()
    cards, phone = world.state.cards, world.client(world.anna)
    hand = [cards.all[card].name.partition("'")[0] for card in cards.hand]
    urls = [
        world.url("campaign"),
        world.url("history"),
        world.url("export", "markdown"),
        world.url("stage", 1),
        world.url("stage_log", 1),
    ]
    seen = " ".join(phone.get(url, follow=True).text for url in urls)
    secrets = [*hand, world.planned(2).mission.name]
    assert [
        word for word in (*secrets, world.campaign.screen, world.campaign.invitation) if word in seen
    ] == []
    assert [word for word in secrets if word in screen(world).text] == []
    assert hand[0] in world.client(world.master).get(world.url("stage_log", 1)).text
