import ifaddr

from accounts.network import home_addresses


def test_only_home_addresses_are_listed_and_the_likeliest_first(monkeypatch):
    found = [
        "127.0.0.1",
        "172.17.0.1",
        "169.254.3.4",
        "192.168.56.1",
        "10.0.0.7",
        "192.168.1.23",
        "224.0.0.9",
    ]
    ips = [ifaddr.IP(address, 24, "eth") for address in [*found, ("fe80::1", 0, 0)]]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth", "eth", ips)])
    assert home_addresses() == ["192.168.1.23", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
