from io import StringIO

import ifaddr
import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.models import User
from accounts.network import LISTENING_ON, home_addresses, record_listening
from accounts.services import create_account
from tests.campaign.world import PASSWORD, build, signed_in


@pytest.fixture
def connect(monkeypatch):
    """Gives this computer adapters, each as its name and `address/prefix`."""

    def adapter(name, interface):
        address, prefix = interface.split("/")
        ips = [ifaddr.IP(address, int(prefix), name), ifaddr.IP(("fe80::1", 0, 0), 64, name)]
        return ifaddr.Adapter(name, name, ips)

    return lambda *given: monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [adapter(*one) for one in given]
    )


@pytest.fixture
def listen(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv(LISTENING_ON, "0.0.0.0")
    return record_listening


def test_only_home_addresses_are_listed_and_the_likeliest_first(connect):
    useless = ["127.0.0.1", "169.254.3.4", "224.0.0.9", "192.0.0.2", "198.18.0.1"]
    found = ["172.17.0.1", "192.168.56.1", "10.0.0.7", "192.168.1.23"]
    connect(*(("eth", f"{address}/24") for address in (*useless, *found)))
    assert home_addresses() == found[::-1]


@pytest.mark.parametrize("wifi", ["172.20.10.2/28", "172.16.4.9/16", "10.42.0.1/24"])
@pytest.mark.parametrize(
    "other",
    [
        ("utun4", "10.8.0.6/24"),
        ("wg0", "192.168.9.2/24"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("Cisco AnyConnect Virtual Miniport Adapter", "10.1.2.3/20"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("office", "10.8.0.6/32"),
    ],
)
def test_the_wifi_comes_before_a_vpn_or_a_virtual_machine(connect, wifi, other):
    connect(other, ("en0", wifi))
    assert home_addresses() == [wifi.partition("/")[0], other[1].partition("/")[0]]


def test_an_iphones_hotspot_comes_before_a_vpn_that_looks_like_a_network(connect):
    connect(("office", "10.8.0.6/24"), ("en0", "172.20.10.2/28"))
    assert home_addresses()[0] == "172.20.10.2"


def test_only_addresses_that_answer_are_listed(connect, listen, settings):
    connect(("en0", "192.168.1.23/24"), ("en1", "10.0.0.7/24"))
    listen("10.0.0.7", 8040)
    assert home_addresses() == ["10.0.0.7"]
    listen("0.0.0.0", 8040)
    settings.ALLOWED_HOSTS = ["localhost", "192.168.1.23"]
    assert home_addresses() == ["192.168.1.23"]


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_on_loopback_pages_name_no_other_address_and_say_why(db, connect, listen, host):
    connect(("en0", "192.168.1.23/24"))
    world = build(open_stage=False)

    def page():
        return world.client(world.master).get(world.url("people"), headers={"Host": "localhost:8041"}).text

    assert "http://192.168.1.23:8041/" in page()
    listen(host, 8041)
    assert "192.168" not in page()
    assert "started for this computer only" in page()


def test_a_reset_link_names_the_address_that_is_served(owner, listen):
    def link():
        call_command("reset-password", stdout=(out := StringIO()))
        return out.getvalue().split()[-1]

    assert link().startswith("http://localhost:8040/")
    listen("0.0.0.0", 8041)
    assert link().startswith("http://127.0.0.1:8041/")


def test_the_help_page_says_whether_a_phone_has_ever_come(db, connect, listen, settings):
    settings.DATABASE_URL = ""
    connect(("wlan0", "192.168.1.20/24"))
    master = signed_in(create_account("Marta", PASSWORD))
    for own in ("127.0.0.1", "192.168.1.20"):
        assert "No phone has ever" in master.get(reverse("campaign:help"), REMOTE_ADDR=own).text
    signed_in(None).get(reverse("campaign:join"), REMOTE_ADDR="192.168.1.33")
    assert "A phone last reached" in master.get(reverse("campaign:help")).text


def test_the_owner_picks_the_address_for_as_long_as_the_computer_has_it(db, connect, listen):
    connect(("wlan0", "192.168.1.20/24"), ("eth0", "10.0.0.7/24"))
    owner, other = (create_account(name, PASSWORD) for name in ("Marta", "Sergio"))
    User.objects.filter(pk=owner.pk).update(is_staff=True)

    def pick(user, address):
        signed_in(user).post(reverse("campaign:help"), {"address": address})
        return home_addresses()[0]

    assert pick(other, "10.0.0.7") == pick(owner, "10.9.9.9") == "192.168.1.20"
    assert pick(owner, "10.0.0.7") == "10.0.0.7"
    connect(("wlan0", "192.168.1.20/24"))
    assert home_addresses() == ["192.168.1.20"]
