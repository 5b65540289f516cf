import pytest
from django.utils import translation

from drappello.banner import banner


@pytest.fixture(autouse=True)
def _home_network(monkeypatch):
    monkeypatch.setattr("drappello.banner.home_addresses", lambda: ["192.168.1.23"])


def test_it_gives_the_addresses_a_qr_code_and_the_link():
    text = banner("0.0.0.0", 8040, "/setup/abc/", encoding="utf-8")
    assert "http://192.168.1.23:8040/" in text
    assert "http://127.0.0.1:8040/setup/abc/" in text
    assert "▀" in text


def test_a_code_page_without_blocks_gets_the_address_alone():
    text = banner("0.0.0.0", 8040, None, encoding="cp1252")
    assert "http://192.168.1.23:8040/" in text
    assert "▀" not in text


def test_on_loopback_it_offers_phones_nothing():
    assert "192.168" not in banner("127.0.0.1", 8040, None, encoding="utf-8")


def test_it_says_when_there_is_no_network(monkeypatch):
    monkeypatch.setattr("drappello.banner.home_addresses", list)
    with translation.override("en"):
        assert "on no network" in banner("0.0.0.0", 8040, None, encoding="utf-8")
