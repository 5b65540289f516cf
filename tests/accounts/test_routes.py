import pytest
from django.urls import reverse

from accounts.services import create_account
from tests.accounts.routes import BY_LINK, ONES_OWN, OWNERS_ONLY
from tests.campaign.world import PASSWORD, build, signed_in


@pytest.fixture
def people(owner):
    world = build(open_stage=False)
    return [world.master.user, world.anna.user, build("Ugo", open_stage=False).master.user, None]


def test_only_whoever_runs_the_server_manages_accounts(owner, people):
    target = create_account("Tea", PASSWORD)
    for name, method, takes_id in OWNERS_ONLY:
        url = reverse(f"accounts:{name}", args=[target.pk] if takes_id else [])
        assert [getattr(signed_in(user), method)(url).status_code for user in people] == [404, 404, 404, 302]
        assert getattr(signed_in(owner), method)(url, follow=True).status_code == 200


def test_everybody_has_their_own_pages_and_no_link_is_guessed(people):
    for name in ONES_OWN:
        url = reverse(f"accounts:{name}")
        assert [signed_in(user).get(url).status_code for user in people] == [200, 200, 200, 302]
    for url in [
        *(reverse(f"accounts:{name}", args=["guess"]) for name in BY_LINK),
        reverse("accounts:sign_up"),
    ]:
        assert {signed_in(user).post(url).status_code for user in people} == {404}


def test_the_list_of_accounts_is_searched_and_paged(owner):
    for number in range(31):
        create_account(f"Master {number:02}", PASSWORD)
    client, url = signed_in(owner), reverse("accounts:server")
    assert [user.name for user in client.get(url, {"page": 2}).context["accounts"]] == ["Master 30", "Olga"]
    assert list(client.get(url, {"q": "olg\0", "page": "x"}).context["accounts"]) == [owner]
    assert client.get(reverse("accounts:person", args=[10**30])).status_code == 404
