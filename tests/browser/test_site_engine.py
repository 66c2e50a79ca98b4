"""The engine of a site, under Pyodide in a real browser, against the server."""

import io
import json
import re

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from logitlab_app import limits
from logitlab_app.operations.table import OPERATIONS
from logitlab_app.site.runtime import WHEELS
from tests.browser.conftest import PATIENCE
from tests.release.comparing import differences, recorded
from tools.file_host import hosting
from tools.release.observing import thinned

pytestmark = pytest.mark.slow

SEND = """async ({ method, path, headers, body, fields, files }) => {
  const main = document.querySelector('script[src$="main.js"]').src;
  const { send } = await import(new URL("../../shared/net/transport.js", main));
  if (files) {
    body = new FormData();
    for (const field of Object.entries(fields)) body.append(...field);
    for (const [field, [name, bytes]] of Object.entries(files)) {
      body.append(field, new File([new Uint8Array(bytes)], name));
    }
  }
  const { status, text, header } = await send({ method, path, headers, body });
  return { status, text, type: header("content-type") };
}"""
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
TRAINING = ("/train", "/validate", "/points", "/coefficients", "/loss/descent")
# Hundreds of Adam's steps magnify rounding, and the digits' weights come with four decimals.
LOOSER = {"/text/game": 1e-6, "/text/train": 1e-6, "/digits/read": 2e-4}
EXAMPLES = [
    pytest.param(operation.path, example, id=f"{operation.path}-{at}")
    for operation in OPERATIONS
    if operation.takes == "json"
    for at, example in enumerate(operation.request_model.model_json_schema()["examples"])
]
ROWS = [["키", "weight", "label"], *([n, n * 7 % 11, int(n % 5 > 1)] for n in range(40))]
CSV = "\n".join(",".join(map(str, row)) for row in ROWS).encode()
KEEP = """async ({ local_storage, files }) => {
  Object.assign(localStorage, local_storage);
  const opening = indexedDB.open("logitlab-files", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("uploads");
    for (const [id, text] of Object.entries(files))
      store.put(Uint8Array.from(atob(text), (one) => one.charCodeAt(0)), id);
  };
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  opening.result.close();
}"""
ENDLESS = {"dataset": {"id": "xor", "size": 20_000}, "epochs": 5_000}


@pytest.fixture(scope="module")
def site(built_site):
    with hosting(built_site) as host:
        yield host


@pytest.fixture(scope="module")
def page(browser, site):
    # Without the service worker, the host sees every start of the engine.
    with browser.new_context(service_workers="block", locale="en") as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(f"{site.url}sigmoid.html")
        yield page


def call_of(path, body=None, method="POST", language="en", headers=None, files=None, **fields):
    return {
        "method": method,
        "path": path.lstrip("/"),
        "headers": {"Content-Type": "application/json", "Accept-Language": language}
        | (headers or {}),
        "body": body and json.dumps(body),
        "fields": fields,
        "files": files and {field: [name, list(data)] for field, (name, data) in files.items()},
    }


def ask(page, *given, **options):
    return page.evaluate(SEND, call_of(*given, **options))


def assert_same(ours, servers, tolerance=1e-12):
    """The same text, but for numbers: those agree relatively, or absolutely when below 1."""
    assert (ours["status"], ours["type"]) == (servers.status_code, servers.headers["content-type"])
    # How many progress events come before a stream's result depends on the clock.
    whole = ours["text"], servers.content.decode("utf-8-sig")
    texts = (text.rpartition("event: result")[2] for text in whole)
    got, wanted = (NUMBER.split(re.sub(r"\b[0-9a-f]{32}\b", "id", text)) for text in texts)
    assert got[::2] == wanted[::2]
    numbers = (np.array(parts[1::2], float) for parts in (got, wanted))
    np.testing.assert_allclose(*numbers, rtol=tolerance, atol=tolerance)


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(("path", "example"), EXAMPLES)
def test_each_documented_example_gets_the_servers_answer(page, client, path, example):
    servers = client.post(f"/api/v1{path}", json=example)
    assert servers.status_code == 200
    tolerance = LOOSER.get(path, 1e-9 if path.startswith(TRAINING) else 1e-12)
    assert_same(ask(page, path, example), servers, tolerance)


@pytest.mark.parametrize("path", ["glossary", "datasets/pulsar/download", "nowhere"])
def test_korean_is_the_servers(page, client, path):
    servers = client.get(f"/api/v1/{path}", headers={"Accept-Language": "ko"})
    assert_same(ask(page, path, method="GET", language="ko"), servers)


def test_the_pulsar_data_is_included(page, client, data_files):
    assert_same(ask(page, "datasets", method="GET"), client.get("/api/v1/datasets"))
    body = {"dataset": {"id": "pulsar"}, "epochs": 3}
    assert_same(ask(page, "train", body), client.post("/api/v1/train", json=body), 1e-9)


def test_forms_get_the_servers_answer(page, client, call):
    arrays = {"file": [40.0, -3.0], "labels": np.array([0, 1], np.int64)}
    model = call("train", dataset={"id": "iris", "features": ["petal_width"]})["model"]
    for path, files in [
        ("datasets", {"file": ("표.csv", CSV)}),
        ("datasets", {"file": ("old.csv", CSV.decode().encode("cp949"))}),
        ("datasets", {"file": ("book.xlsx", workbook())}),
        ("diagnose/file", {name: (f"{name}.npy", saved(a)) for name, a in arrays.items()}),
        (
            "predict/file",
            {"file": ("a.csv", b"petal_width\n1\n2\n"), "model": ("m", json.dumps(model).encode())},
        ),
    ]:
        servers = client.post(f"/api/v1/{path}", files=files)
        assert servers.is_success, servers.text
        assert_same(ask(page, path, files=files), servers)


def test_a_file_outlives_the_engine_until_it_is_deleted(site, page):
    upload = json.loads(ask(page, "datasets", files={"file": ("a.csv", CSV)})["text"])
    body = {"dataset": {"id": upload["id"]}, "epochs": 2}
    other = page.context.new_page()
    # So this page starts an engine of its own, as in a browser without shared workers.
    other.add_init_script("delete window.SharedWorker")
    other.goto(f"{site.url}sigmoid.html")
    assert ask(other, "train", body)["status"] == 200
    token = {"X-Delete-Token": upload["delete_token"]}
    assert ask(other, f"datasets/{upload['id']}", method="DELETE", headers=token)["status"] == 204
    other.close()
    gone = ask(page, "train", body)
    assert gone["status"] == 404
    assert "not in this browser" in gone["text"]


def test_a_file_that_the_releases_site_kept_opens_whole(browser, site):
    kept = recorded("0.2.0/site")
    # The release's server was given the same file.
    fitted = recorded("0.2.0/requests")["odds ratios"]
    (upload_id,) = kept["files"]
    with browser.new_context(service_workers="block", locale="en") as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(f"{site.url}licences.txt")
        page.evaluate(KEEP, kept)
        page.goto(f"{site.url}data.html")
        body = fitted["request"]["json"] | {"dataset": {"id": upload_id}}
        reply = thinned(json.loads(ask(page, "coefficients", body)["text"]))
        assert list(differences(fitted["answer"]["reply"], reply, {"msg"})) == []
        page.get_by_role("button", name="Delete mine.csv").wait_for()


def test_a_file_past_the_smaller_limit_is_refused(page):
    call = call_of("datasets") | {"files": {"file": ["a.csv", limits.SITE_UPLOAD_BYTES + 1]}}
    assert page.evaluate(SEND, call)["status"] == 413


def test_another_page_finds_the_engine_running(page, site):
    ask(page, "sigmoid", {"logits": [0]})
    site.sent.clear()
    page.goto(f"{site.url}loss.html")
    assert ask(page, "sigmoid", {"logits": [0]})["status"] == 200
    assert not [path for path in site.sent if path.endswith(".xz")]


def test_long_work_holds_nothing_up_and_can_be_stopped(page):
    page.evaluate(f"(call) => {{ window.long = ({SEND})(call); }}", call_of("train", ENDLESS))
    stop = page.locator("#notices").get_by_role("button", name="Stop")
    expect(stop).to_be_visible(timeout=PATIENCE)
    assert ask(page, "sigmoid", {"logits": [0]})["status"] == 200
    stop.click()
    assert json.loads(page.evaluate("window.long")["text"])["detail"][0]["type"] == "stopped"
    expect(stop).to_be_hidden()
    assert ask(page, "train", ENDLESS | {"epochs": 1})["status"] == 200


def test_the_site_names_every_package_that_it_hands_on(built_site):
    listed = (built_site / "licences.txt").read_text().replace("_", "-")
    packages = re.findall(r"^(\S+)==(\S+)", WHEELS.read_text(), re.MULTILINE)
    assert packages
    for name, version in packages:
        assert re.search(rf"^{name} {version}\n  (MIT|BSD|PSF)", listed, re.MULTILINE)
    assert re.search(r"Pyodide \S+\n  MPL-2.0\n  https://", listed)
