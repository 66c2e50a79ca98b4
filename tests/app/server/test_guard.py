import pytest


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:8000", 200),
        ({}, "[::1]:8000", 200),
        ({}, "rebound.example", 403),
        ({}, "192.0.2.7", 403),
        ({}, "[broken", 403),
        ({"host": "0.0.0.0"}, "192.0.2.7:8000", 200),
        ({"host": "0.0.0.0"}, "rebound.example", 403),
        ({"allowed_hosts": "a.example, Class.Example:443"}, "class.example", 200),
    ],
)
def test_only_its_own_names_are_answered(make_client, settings, host, status):
    assert make_client(**settings).get("/healthz", headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://localhost"}, 200),
        ({"origin": "https://public.example", "sec-fetch-site": "same-origin"}, 200),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://localhost:9999"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
    ],
)
def test_other_sites_cannot_post(client, headers, status):
    reply = client.post("/api/v1/points", json={"dataset": {"id": "iris"}}, headers=headers)
    assert reply.status_code == status
