import pytest
from django.utils.html import escape

from skirmish.models import Skirmish, Squad
from tests.characters.gifted import ABILITIES, BOLT_IN_WORDS, PSYKER, TYPED, assert_psyker
from tests.skirmish.table import url
from tests.skirmish.test_squads import NEW, marta, sheet  # noqa: F401
from tests.stratagems.library import fields_of, submit

pytestmark = pytest.mark.django_db


@pytest.fixture
def squad(marta):  # noqa: F811
    submit(marta, url("new_squad"), NEW | PSYKER)
    return Squad.objects.get()


@pytest.mark.rule("ABIL-6", "ABIL-7")
def test_a_leader_and_a_follower_bring_their_abilities_to_a_skirmish(marta, squad):  # noqa: F811
    submit(marta, url("new_follower", squad.pk), sheet("Ugo") | TYPED)
    for fighter in squad.fighters.all():
        assert submit(marta, url("edit_fighter", fighter.pk)).status_code == 302
    answers = {"squad": f"own{squad.pk}", "difficulty": "easy", "size": "30x22", "round_limit": 20}

    briefing = marta.post(url("index"), answers, follow=True).text

    setup = Skirmish.objects.get().plan.setup
    assert_psyker(setup.party[0])
    assert setup.followers[0].abilities == ABILITIES
    for page in (briefing, marta.get(squad.get_absolute_url()).text):
        assert ("Seer" in page, page.count(escape(BOLT_IN_WORDS))) == (True, 2)


def test_a_mistake_elsewhere_keeps_the_abilities_that_were_typed(marta):  # noqa: F811
    page = submit(marta, url("new_squad"), NEW | PSYKER | {"squad-name": ""})
    assert marta.post(url("new_squad"), fields_of(page.text) | {"squad-name": "Rats"}).status_code == 302
    assert_psyker(Squad.objects.get().lineup().leader)


@pytest.mark.rule("ABIL-8")
def test_a_keyword_is_looked_for_in_the_squad_and_the_bands_that_it_may_meet(marta, squad):  # noqa: F811
    typed = {"keywords": "oracle", "weapons-0-abilities": "anti-brawler/oracle/dragon 3+"}
    page = marta.post(url("new_follower", squad.pk), sheet("Ugo") | typed, follow=True).text
    assert [word for word in ("brawler", "oracle", "dragon") if f"keyword “{word}”" in page] == ["dragon"]
