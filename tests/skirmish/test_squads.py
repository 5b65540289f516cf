import pytest

from skirmish import content
from skirmish.models import MOST_FOLLOWERS, Fighter, Skirmish, Squad
from tests.skirmish.table import account, client_of, url

pytestmark = pytest.mark.django_db


def sheet(name, **more):
    values = {"move": '6"', "strength": 4, "toughness": 4, "wounds": 5, "armour": "4+"}
    skills = {"melee_skill": "3+", "ballistic_skill": "4"}
    rows = {"weapons-TOTAL_FORMS": 1, "weapons-INITIAL_FORMS": 0}
    weapon = {"weapons-0-name": 'T’au 6"', "weapons-0-range": 12, "weapons-0-damage": "D3"}
    return {"revision": 0, "name": name, **values, **skills, **rows, **weapon, **more}


NEW = sheet("Ada Dell'Ombra", class_id="sniper") | {"squad-name": "I <b>Ratti", "squad-revision": 0}


@pytest.fixture
def marta():
    return client_of(account("Marta"))


@pytest.fixture
def squad(marta):
    marta.post(url("new_squad"), NEW)
    return Squad.objects.get()


def test_an_own_squad_is_played_and_later_changes_leave_the_skirmish_alone(marta, squad):
    marta.post(url("new_follower", squad.pk), sheet("Niccolò", class_id="tank"))
    answers = {"squad": f"own{squad.pk}", "difficulty": "easy", "size": "30x22", "round_limit": 20}
    assert (
        marta.get(url("index"), {"squad": answers["squad"]}).context["form"]["squad"].value()
        == answers["squad"]
    )
    path = marta.post(url("index"), answers).url
    marta.post(url("delete_squad", squad.pk))
    setup = Skirmish.objects.get().plan.setup
    sheets = [(one.name, one.class_, one.weapons[0].name) for one in (*setup.party, *setup.followers)]
    assert sheets == [("Ada Dell'Ombra", "sniper", 'T’au 6"'), ("Niccolò", "", 'T’au 6"')]
    assert "I &lt;b&gt;Ratti" in marta.get(path).text
    assert not Fighter.objects.exists()


@pytest.mark.parametrize("wrong", [{"squad-name": ""}, {"class_id": ""}, {"weapons-0-damage": "lots"}])
def test_a_mistake_keeps_what_was_typed_and_saves_nothing(marta, wrong):
    page = marta.post(url("new_squad"), NEW | wrong)
    assert "errorlist" in page.text
    assert "Ada Dell&#x27;Ombra" in page.text
    assert not Squad.objects.exists()


def test_there_is_a_limit_to_followers_and_the_leader_stays(marta, squad):
    for n in range(MOST_FOLLOWERS + 1):
        page = marta.post(url("new_follower", squad.pk), sheet(f"Follower {n}"))
    assert "5 followers at most" in page.text
    assert squad.fighters.count() == MOST_FOLLOWERS + 1
    for fighter in squad.fighters.all():
        marta.post(url("delete_follower", fighter.pk))
    assert squad.fighters.get().class_id == "sniper"


def test_a_stale_form_overwrites_nothing(marta, squad):
    leader = squad.fighters.get()
    for name in ("First", "Second"):
        edited = marta.post(url("edit_fighter", leader.pk), sheet(name, class_id="medic"))
        renamed = marta.post(url("squad", squad.pk), {"squad-name": name, "squad-revision": 0})
    assert all("changed somewhere else" in page.text for page in (edited, renamed))
    lineup = Squad.objects.get().lineup()
    assert (lineup.name, lineup.leader.name, lineup.leader.class_) == ("First", "First", "medic")


def test_a_copy_of_a_ready_made_squad_has_the_same_sheets(marta):
    marta.post(url("ready_made", "smugglers"))
    assert Squad.objects.get().lineup().sheets == content.ready_made()["smugglers"].lineup().sheets
    assert marta.get(url("ready_made", "nobody")).status_code == 404


def test_followers_and_squads_do_not_share_a_name(marta, squad):
    assert "already taken" in marta.post(url("new_follower", squad.pk), sheet("ada dell'ombra")).text
    assert "already taken" in marta.post(url("new_squad"), NEW).text
    key, original = next(iter(content.ready_made().items()))
    for _ in range(2):
        marta.post(url("ready_made", key))
    copies = Squad.objects.exclude(pk=squad.pk)
    assert (len({one.name for one in copies} - {original.name}), squad.fighters.count()) == (2, 1)
