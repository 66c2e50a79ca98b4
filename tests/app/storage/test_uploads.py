import errno
import hashlib
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from logitlab.messages import InputError
from logitlab_app.command import main
from logitlab_app.settings import Settings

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


def failing(number):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (errno.ENOSPC, "store_full"),
        (errno.EDQUOT, "store_full"),
        (errno.EACCES, "store_unwritable"),
        (errno.EROFS, "store_unwritable"),
    ],
)
def test_a_failed_write_says_why_and_leaves_nothing(
    make_client, tmp_path, monkeypatch, number, code
):
    monkeypatch.setattr("os.fsync", failing(number))
    assert upload(make_client(data_dir=tmp_path), status=507)["detail"][0]["type"] == code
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


@pytest.fixture(scope="module")
def server(make_client, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    return make_client(data_dir=folder), folder


@pytest.fixture
def store(server, monkeypatch):
    """A server, one upload in it and that upload's file. The command shares the folder."""
    client, folder = server
    shutil.rmtree(folder / "uploads", ignore_errors=True)
    monkeypatch.setenv("LOGITLAB_DATA_DIR", str(folder))
    stored = upload(client)
    return client, stored, folder / "uploads" / f"{stored['id']}.npz"


def outcome(reply):
    return reply.status_code, reply.json()["detail"][0]["type"] if reply.content else None


def use(client, stored, route="train", **body):
    return outcome(client.post(f"/api/v1/{route}", json={"dataset": {"id": stored["id"]}, **body}))


def delete(client, stored, token=None):
    headers = {"x-delete-token": token or stored["delete_token"]}
    return outcome(client.delete(f"/api/v1/datasets/{stored['id']}", headers=headers))


def listing(capsys):
    capsys.readouterr()
    main(["uploads", "list"])
    lines = capsys.readouterr().out.splitlines()
    return {line.split()[0]: line.partition(" MB  ")[2] for line in lines}


def rewrite(path, **members):
    with np.load(path) as archive:
        arrays = dict(archive) | members
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})


def rewrite_about(path, **fields):
    with np.load(path) as archive:
        about = json.loads(archive["about"].tobytes()) | fields
    rewrite(path, about=np.frombuffer(json.dumps(about).encode(), np.uint8))


def make_folder(path):
    path.unlink(missing_ok=True)
    path.mkdir()
    (path / "inside").touch()


def make_dead_link(path):
    path.unlink()
    path.symlink_to("nowhere")


def change_a_cell(path):
    path.write_bytes(path.read_bytes().replace(np.float64(6).tobytes(), np.float64(7).tobytes()))


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:700]),
    "empty": lambda path: path.write_bytes(b""),
    "another kind of file": lambda path: path.write_bytes(SMALL),
    "a changed cell": change_a_cell,
    "no column": lambda path: rewrite(path, **{"1": None}),
    "a short column": lambda path: rewrite(path, **{"0": np.zeros(2)}),
    "an unknown category": lambda path: rewrite(path, **{"1": np.full(5, 9.0)}),
    "no about": lambda path: rewrite(path, about=None),
    "bad JSON": lambda path: rewrite(path, about=np.frombuffer(b"{", np.uint8)),
    "other JSON": lambda path: rewrite(path, about=np.frombuffer(b"[]", np.uint8)),
    "a wrong field": lambda path: rewrite_about(path, name=None),
    "a folder": make_folder,
    "a dead link": make_dead_link,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_upload_is_named_harms_no_other_and_can_be_deleted(store, capsys, damage):
    client, stored, path = store
    DAMAGE[damage](path)
    other = upload(client)
    model = client.post("/api/v1/train", json={"dataset": {"id": other["id"]}}).json()["model"]
    for route in ("train", "train/stream", "points", "datasets/describe"):
        assert use(client, stored, route) == (409, "damaged_upload")
    assert use(client, stored, "evaluate", model=model) == (409, "damaged_upload")
    assert listing(capsys) == {stored["id"]: "(damaged)", other["id"]: "marks.csv"}
    assert delete(client, stored) == (204, None)
    assert listing(capsys) == {other["id"]: "marks.csv"}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_command_deletes_a_damaged_upload(store, damage):
    client, stored, path = store
    DAMAGE[damage](path)
    main(["uploads", "delete", stored["id"]])
    assert use(client, stored) == (404, "unknown_id")


def test_no_flipped_byte_changes_a_table_unnoticed(store):
    _, stored, path = store
    uploads, whole = Settings().open_storage().uploads, path.read_bytes()
    outcomes = {repr(uploads.load(stored["id"])), "damaged_upload"}
    for at, byte in enumerate(whole):
        path.write_bytes(whole[:at] + bytes([byte ^ (1 << at % 8)]) + whole[at + 1 :])
        try:
            found = repr(uploads.load(stored["id"]))
        except InputError as error:
            found = error.code
        assert found in outcomes


def test_the_token_is_asked_for_as_long_as_it_can_be_checked(store):
    client, stored, path = store
    change_a_cell(path)
    assert delete(client, stored, "guess") == (403, "wrong_token")
    path.write_bytes(b"")
    assert delete(client, stored, "guess") == (204, None)


def test_a_newer_format_is_not_damage(store, capsys):
    client, stored, path = store
    rewrite_about(path, version=2, columns="elsewhere")
    assert use(client, stored) == (409, "newer_upload")
    assert listing(capsys) == {stored["id"]: "(newer format)"}
    assert delete(client, stored, "guess") == (403, "wrong_token")
    assert delete(client, stored) == (204, None)


def test_a_newer_format_with_another_kind_of_token_is_kept(store):
    client, stored, path = store
    rewrite_about(path, version=2, token_sha256=None)
    assert delete(client, stored) == (409, "newer_upload")
    assert path.exists()


def test_an_unreadable_upload_may_be_whole_so_only_the_command_deletes_it(
    store, capsys, monkeypatch
):
    client, stored, path = store
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr("logitlab_app.storage.uploads.ZipFile", failing(errno.EACCES))
    assert use(client, stored) == delete(client, stored, "guess") == (409, "unreadable_upload")
    assert listing(capsys) == {stored["id"]: "(unreadable)"}
    main(["uploads", "delete", stored["id"]])
    assert not path.exists()


def test_strays_are_listed_and_only_the_command_deletes_them(store, capsys):
    client, stored, path = store
    path.with_name("notes.npz").write_bytes(SMALL)
    make_folder(path.with_name("old.npz"))
    assert listing(capsys) == {stored["id"]: "marks.csv", "notes": "(damaged)", "old": "(damaged)"}
    assert delete(client, {"id": "notes"}, "guess") == (404, "unknown_id")
    with pytest.raises(SystemExit, match="no data set"):
        main(["uploads", "delete", "../uploads/notes"])
    main(["uploads", "delete", "notes", "old"])
    assert listing(capsys) == {stored["id"]: "marks.csv"}


def test_an_unwritable_folder_is_named_on_deleting(store, monkeypatch):
    client, stored, _ = store
    monkeypatch.setattr("pathlib.Path.unlink", failing(errno.EROFS))
    assert delete(client, stored) == (507, "store_unwritable")
    with pytest.raises(SystemExit, match="cannot write"):
        main(["uploads", "delete", stored["id"]])
    assert trains(client, stored) == 200


def test_a_file_in_place_of_the_folder_is_not_a_full_store(make_client, tmp_path):
    (tmp_path / "uploads").touch()
    refused = upload(make_client(data_dir=tmp_path), status=507)
    assert refused["detail"][0]["type"] == "store_unwritable"


def test_deleting_waits_for_a_reader_on_windows(client, monkeypatch):
    stored, unlink, in_use = upload(client), Path.unlink, PermissionError()
    in_use.winerror = 32
    refusals = [in_use, in_use]

    def unlink_like_windows(path):
        if refusals:
            raise refusals.pop()
        unlink(path)

    monkeypatch.setattr(Path, "unlink", unlink_like_windows)
    headers = {"x-delete-token": stored["delete_token"]}
    assert client.delete(f"/api/v1/datasets/{stored['id']}", headers=headers).status_code == 204
    assert trains(client, stored) == 404
