import hashlib
import json

import numpy as np
import pytest

from app.command import main

SMALL = b"hours,course,passed\n1,art,no\n2,law,no\n6,art,yes\n3,?,yes\n4,law,no\n"


def upload(client, content=SMALL, status=201):
    reply = client.post("/api/v1/datasets", files={"file": ("marks.csv", content)})
    assert reply.status_code == status, reply.text
    return reply.json()


def trains(client, stored):
    return client.post("/api/v1/train", json={"dataset": {"id": stored["id"]}}).status_code


@pytest.mark.parametrize(
    ("name", "rows", "positives", "status", "optimum"),
    [
        ("HTRU_2.csv", 17_898, 1_639, "converged", 0.0730761264),
        ("banknote_authentication.csv", 1_372, 610, "converged", 0.0181817270),
        ("bank.csv", 4_521, 521, "converged", 0.2403949729),
        ("breast-cancer-wisconsin.data", 699, 241, "converged", None),
        ("sonar.csv", 208, 97, "separable", None),
    ],
)
def test_public_files_train_as_they_are(
    client, call, data_files, name, rows, positives, status, optimum
):
    stored = upload(client, (data_files / name).read_bytes())
    dataset = {"id": stored["id"]}
    assert stored["rows"] == rows
    assert call("train", dataset=dataset)["test"]["roc_auc"] > 0.75
    fit = call("train", dataset=dataset, optimizer="newton", test_fraction=0)
    assert fit["status"] == status
    if optimum:
        assert fit["train"]["cross_entropy"] == pytest.approx(optimum, abs=1e-9)
    judged = call("evaluate", dataset=dataset, model=fit["model"], part="all")
    assert sum(judged["histogram"]["positive"]) == positives


def test_the_cancer_files_id_is_left_out_and_its_gaps_are_counted(client, data_files):
    stored = upload(client, (data_files / "breast-cancer-wisconsin.data").read_bytes())
    assert stored["features"] == [f"column_{n}" for n in range(2, 11)]
    assert sum(column["missing"] for column in stored["columns"]) == 16


def test_the_reply_describes_the_table(client):
    stored = upload(client)
    kinds = [(c["name"], c["kind"], c["missing"]) for c in stored["columns"]]
    assert kinds == [("hours", "number", 0), ("course", "category", 1), ("passed", "category", 0)]
    assert (stored["label"], stored["features"]) == ("passed", ["hours", "course"])
    assert stored["id"] not in client.get("/api/v1/datasets").text


def test_preprocessing_sees_training_rows_only(client, call):
    lines = [f"{n * n},kind{n // 2},{n % 2}" for n in range(20)]
    stored = upload(client, "\n".join(["a,b,y", *lines]).encode())
    request = {"dataset": {"id": stored["id"], "features": ["a", "b"]}, "test_fraction": 0.7}
    training = np.flatnonzero(~np.array(call("points", **request)["is_test"]))
    number, category = call("train", **request, epochs=0)["model"]["columns"]
    assert number["fill"] == np.median(training**2)
    assert set(category["categories"]) == {f"kind{n // 2}" for n in training}


def test_uploads_are_shared_between_servers_and_deleted_for_all(make_client, tmp_path):
    first, second = make_client(data_dir=tmp_path), make_client(data_dir=tmp_path)
    stored = upload(first)
    address = f"/api/v1/datasets/{stored['id']}"
    assert second.delete(address, headers={"x-delete-token": "guess"}).status_code == 403
    assert (trains(first, stored), trains(second, stored)) == (200, 200)
    token = {"x-delete-token": stored["delete_token"]}
    assert second.delete(address, headers=token).status_code == 204
    assert (trains(first, stored), trains(second, stored)) == (404, 404)


def test_a_full_store_refuses_and_evicts_nothing(make_client):
    client = make_client(store_mb=0.003)
    kept = upload(client)
    large = b"a,y\n" + b"1,0\n2,1\n" * 500
    assert upload(client, large, 507)["detail"][0]["type"] == "store_full"
    assert trains(client, kept) == 200


def test_a_failed_write_leaves_nothing(make_client, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("disk full")

    monkeypatch.setattr("os.fsync", fail)
    upload(make_client(data_dir=tmp_path), status=507)
    assert [path for path in (tmp_path / "uploads").iterdir() if path.name != ".lock"] == []


def test_an_id_is_never_a_path(refusal):
    assert refusal("train", 404, dataset={"id": "../uploads/x"})["type"] == "unknown_id"


def test_the_command_lists_and_deletes(make_client, tmp_path, monkeypatch, capsys):
    client = make_client(data_dir=tmp_path)
    stored = upload(client)
    monkeypatch.setenv("LOGITLAB_DATA_DIR", str(tmp_path))
    main(["uploads", "list"])
    listed = capsys.readouterr().out.split()
    assert (listed[0], listed[-1]) == (stored["id"], "marks.csv")
    main(["uploads", "delete", stored["id"]])
    assert trains(client, stored) == 404


def test_a_table_that_encodes_too_wide_is_refused(client, refusal):
    lines = [",".join([*[f"v{n % 90}"] * 12, str(n % 2)]) for n in range(900)]
    stored = upload(client, "\n".join([",".join("abcdefghijkly"), *lines]).encode())
    assert "1,080 features" in refusal("train", 413, dataset={"id": stored["id"]})["msg"]


def test_an_upload_stored_in_format_1_opens(make_client, tmp_path):
    """Written out here and not by the store, so that a change of format cannot pass unnoticed."""
    about = {
        "version": 1,
        "name": "old.csv",
        "token_sha256": hashlib.sha256(b"token").hexdigest(),
        "label": "y",
        "notes": [["row_skipped", "Row {row} is not data.", {"row": 1}]],
        "columns": [
            {"name": "a", "kind": "number", "levels": [], "left_out": None},
            {"name": "y", "kind": "category", "levels": ["no", "yes"], "left_out": None},
        ],
    }
    arrays = {"0": [1.5, np.nan], "1": [1.0, 0.0], "lines": [3, 4]}
    (tmp_path / "uploads").mkdir()
    written = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(tmp_path / "uploads" / f"{'a' * 32}.npz", about=written, **arrays)
    client = make_client(data_dir=tmp_path)
    table = client.post("/api/v1/datasets/describe", json={"dataset": {"id": "a" * 32}}).json()
    assert table["preview"] == [["1.5", "yes"], [None, "no"]]
    assert (table["label"], table["notes"][0]["msg"]) == ("y", "Row 1 is not data.")
    token = {"x-delete-token": "token"}
    assert client.delete(f"/api/v1/datasets/{'a' * 32}", headers=token).status_code == 204
