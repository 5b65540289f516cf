import ifaddr
import pytest
from django.utils import translation

from accounts.network import LISTENING_ON
from drappello.banner import banner


@pytest.fixture(autouse=True)
def _home_network(monkeypatch):
    wifi = ifaddr.Adapter("en0", "en0", [ifaddr.IP("192.168.1.23", 24, "en0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])


def test_it_gives_the_addresses_a_qr_code_and_the_link():
    text = banner("0.0.0.0", 8040, "/setup/abc/", encoding="utf-8")
    assert "http://192.168.1.23:8040/" in text
    assert "http://127.0.0.1:8040/setup/abc/" in text
    assert "▀" in text


def test_a_code_page_without_blocks_gets_the_address_alone():
    text = banner("0.0.0.0", 8040, None, encoding="cp1252")
    assert "http://192.168.1.23:8040/" in text
    assert "▀" not in text


def test_on_loopback_it_offers_phones_nothing_and_says_why(monkeypatch):
    monkeypatch.setenv(LISTENING_ON, "127.0.0.1")
    with translation.override("en"):
        text = banner("127.0.0.1", 8040, None, encoding="utf-8")
    assert "192.168" not in text
    assert "this computer only" in text


def test_it_says_when_there_is_no_network(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    with translation.override("en"):
        assert "on no network" in banner("0.0.0.0", 8040, None, encoding="utf-8")
