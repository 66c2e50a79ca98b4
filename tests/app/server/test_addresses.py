import re
import socket
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

INTERFACES = {"lost": "169.254.3.4", "containers": "198.51.100.1", "wifi": "192.0.2.7"}


@pytest.mark.parametrize(
    ("host", "opened_at", "visitor", "interfaces", "offered"),
    [
        ("0.0.0.0", "127.0.0.1", "127.0.0.1", INTERFACES, "http://192.0.2.7:8123"),
        ("0.0.0.0", "localhost", "127.0.0.1", INTERFACES, "http://192.0.2.7:8123"),
        pytest.param("127.0.0.1", "localhost", "127.0.0.1", INTERFACES, "", id="not shared"),
        pytest.param("0.0.0.0", "localhost", "127.0.0.1", {}, "", id="no network"),
        pytest.param("0.0.0.0", "localhost", "198.51.100.9", INTERFACES, "", id="container"),
        pytest.param("0.0.0.0", "192.0.2.7", "192.0.2.9", INTERFACES, "", id="student"),
    ],
)
def test_a_page_is_told_the_address_for_the_class(
    make_client, monkeypatch, host, opened_at, visitor, interfaces, offered
):
    entries = {
        name: [SimpleNamespace(address=address, family=socket.AF_INET)]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True))
    )
    client = TestClient(make_client(host=host).app, f"http://{opened_at}:8123", client=(visitor, 1))
    markup = client.get("/sigmoid").text
    assert re.search('"network-origin" content="(.*?)"', markup)[1] == offered
