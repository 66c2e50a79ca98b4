import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from logitlab_app.storage import pulsar

DOWNLOAD = "/api/v1/datasets/pulsar/download"
BODY = {"dataset": {"id": "pulsar"}}


@pytest.fixture
def source(monkeypatch):
    """A loopback stand-in for the repository, serving made-up rows."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("HTRU_2.csv", "1,2,3,4,5,6,7,8,0\r8,7,6,5,4,3,2,1,1\r" * (pulsar.ROWS // 2))

    class Source(BaseHTTPRequestHandler):
        content, status, requests = archive.getvalue(), 200, 0

        def do_GET(self):
            Source.requests += 1
            self.send_response(self.status)
            self.send_header("Content-Length", str(len(self.content)))
            self.end_headers()
            self.wfile.write(self.content)

    with HTTPServer(("127.0.0.1", 0), Source) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(pulsar, "URL", f"http://127.0.0.1:{server.server_port}/htru2.zip")
        monkeypatch.setattr(pulsar, "ARCHIVE_SHA256", hashlib.sha256(Source.content).hexdigest())
        yield Source
        server.shutdown()


def test_it_is_fetched_only_on_request_and_only_once(make_client, source, tmp_path):
    client = make_client(data_dir=tmp_path)
    assert client.post("/api/v1/train", json=BODY).status_code == 409
    assert client.get("/api/v1/datasets").json()[-1]["available"] is False
    assert source.requests == 0
    assert client.post(DOWNLOAD).json()["available"] is True
    assert client.get(DOWNLOAD).json() == dict.fromkeys(("received", "total"), len(source.content))

    restarted = make_client(data_dir=tmp_path)
    assert restarted.post(DOWNLOAD).status_code == 200
    assert restarted.post("/api/v1/points", json=BODY).json()["rows"] == pulsar.ROWS
    assert source.requests == 1


@pytest.mark.parametrize(
    ("fault", "value", "cause"), [("content", b"tampered", "checksum"), ("status", 500, "fetched")]
)
def test_a_bad_download_leaves_nothing(make_client, source, tmp_path, fault, value, cause):
    setattr(source, fault, value)
    reply = make_client(data_dir=tmp_path).post(DOWNLOAD)
    assert reply.status_code == 502
    assert cause in reply.json()["detail"][0]["msg"]
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("content", [None, "", "1,2,3\n", "nan," * 8 + "0\n"])
def test_a_wrong_local_file_is_explained(make_client, tmp_path, content):
    if content is not None:
        (tmp_path / "wrong.csv").write_text(content * pulsar.ROWS)
    reply = make_client(pulsar_file=tmp_path / "wrong.csv").post("/api/v1/train", json=BODY)
    assert reply.status_code == 409
    assert (
        f"LOGITLAB_PULSAR_FILE names {tmp_path / 'wrong.csv'}" in reply.json()["detail"][0]["msg"]
    )


@pytest.mark.parametrize("kept", [0, 100, -30])
def test_a_damaged_download_is_fetched_again(make_client, source, tmp_path, kept):
    (tmp_path / "downloads").mkdir()
    (tmp_path / "downloads" / "htru2.zip").write_bytes(source.content[:kept])
    client = make_client(data_dir=tmp_path)
    assert client.post("/api/v1/points", json=BODY).json()["detail"][0]["type"] == "not_downloaded"
    client.post(DOWNLOAD)
    assert client.post("/api/v1/points", json=BODY).json()["rows"] == pulsar.ROWS
