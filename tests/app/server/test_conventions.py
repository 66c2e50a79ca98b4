import pytest

from logitlab_app.pages.rendering import PAGES

JSON = {"content-type": "application/json"}


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_reference_is_built_without_a_warning_in_the_console(make_client):
    assert make_client().get("/openapi.json").status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        b'{"dataset": {"x": [[NaN]], "y": [0]}}',
        b'{"dataset": {"x": [[1e999]], "y": [0]}}',
        b'{"dataset": {"x": [[1' + b"0" * 400 + b']], "y": [0]}}',
        b'{"dataset": {"id": "\\ud800"}, "\\ud800": 1}',
        b'{"' + b"k" * 100_000 + b'": 1}',
        b"[" * 100_000,
        b"\xff\xfe{",
        b"{",
        b"",
    ],
    ids=lambda body: repr(body[:24]),
)
def test_broken_bodies_get_a_short_refusal(client, body):
    reply = client.post("/api/v1/train", content=body, headers=JSON)
    assert reply.status_code in (413, 422)
    assert set(reply.json()["detail"][0]) == {"loc", "msg", "type"}
    assert len(reply.text) < 1000


def test_every_page_has_a_content_policy(client):
    for path in ("docs", *(page.path for page in PAGES)):
        assert "default-src 'self'" in client.get(f"/{path}").headers["content-security-policy"]


def test_unknown_addresses_answer_in_the_usual_shape(client):
    for path in ("/api/v1/nothing", "/static/any/nothing.js"):
        assert client.get(path).json()["detail"][0]["type"] == "not_found"
