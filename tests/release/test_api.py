"""The releases' calls, uploads and model files give the answers that they gave then."""

import pytest

from tests.release.comparing import both, differences, recorded, with_old_uploads
from tools.release.library_calls import values_of
from tools.release.observing import answer_to, thinned

REQUESTS = both("requests")
LIBRARY = recorded("0.2.0/library")
SETUP = LIBRARY.pop("setup")
# Sentences for people may be reworded. Programs rely on the codes beside them.
WORDING = {"msg", "message", "description", "title", "operation"}
# The requests, the fields of their replies that may differ, and the changelog's reason.
EXCEPTIONS = [
    # It hashes every bit of the scaled data, which other processors may round otherwise.
    (REQUESTS, {"fingerprint"}, "A run that was paused under 0.1.0 has to start again"),
    (
        ["train with a short last batch"],
        {"weights", "bias", "history", "train", "test", "state"},
        "short last batch takes a step that is as much shorter",
    ),
    (
        ["example 1 of /diagnose", "diagnose NaN"],
        {"keras_bce", "sklearn_log_loss"},
        "follow Keras and scikit-learn as they are ordinarily called",
    ),
    (["example 1 of /diagnose", "diagnose NaN"], {"fix"}, "`fix` is in its own library's words"),
    (
        ["example 1 of /stability/digits"],
        {"naive", "simplified", "stable"},
        "too large for its type",
    ),
]
# What the changelog says to send, to get the old result.
UPGRADES = {"train with only a data set": {"optimizer": "sgd"}}
# Kinds of warning that 0.1.0 did not have. The changelog names each.
NEW_WARNINGS = {"far_from_optimum"}
NEW_BUILTINS = {"digits", "iris3", "penguins", "study"}
# These are drawn anew for every upload.
SECRETS = {"upload": {"id", "delete_token"}}


@pytest.fixture(scope="module")
def open_old_store(make_client, tmp_path_factory):
    return lambda: make_client(data_dir=with_old_uploads(tmp_path_factory.mktemp("release")))


@pytest.fixture(scope="module")
def upgraded(open_old_store):
    return open_old_store()


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_gets_the_releases_answer(upgraded, name):
    excepted = [fields for names, fields, _ in EXCEPTIONS if name in names]
    ignored = WORDING.union(SECRETS.get(name, ()), *excepted)
    request = REQUESTS[name]["request"]
    if name in UPGRADES:
        request = request | {"json": request["json"] | UPGRADES[name]}
    answer = answer_to(upgraded, request)
    reply = answer["reply"]
    if "warnings" in reply and not name.startswith("0.2.0"):
        reply["warnings"] = [one for one in reply["warnings"] if one["type"] not in NEW_WARNINGS]
    if name == "built-in data":
        listed = upgraded.get(request["path"]).json()
        answer["reply"] = thinned([one for one in listed if one["id"] not in NEW_BUILTINS])
    assert list(differences(REQUESTS[name]["answer"], answer, ignored)) == []


def test_a_run_that_0_2_0_paused_goes_on(call):
    paused = REQUESTS["0.2.0: paused on whole numbers"]
    body, state = paused["request"]["json"], paused["answer"]["reply"]["state"]
    resumed, whole = call("train", **body, state=state), call("train", **body | {"steps": 2})
    assert resumed["weights"] == pytest.approx(whole["weights"], rel=1e-12)


@pytest.mark.parametrize("call", LIBRARY)
def test_a_library_call_gives_the_releases_value(call):
    assert list(differences(LIBRARY[call], values_of(SETUP, [call])[call])) == []


def test_an_old_token_deletes_its_upload(open_old_store):
    client = open_old_store()
    for upload in both("uploads").values():
        path = f"/api/v1/datasets/{upload['id']}"
        tokens = ["wrong", upload["delete_token"], upload["delete_token"]]
        replies = [client.delete(path, headers={"X-Delete-Token": token}) for token in tokens]
        assert [reply.status_code for reply in replies] == [403, 204, 404]


def test_a_changed_or_missing_value_is_noticed_and_a_new_field_is_not():
    old = {"a": [1.0, 2.0], "b": None, "c": [1]}
    assert list(differences(old, old | {"new": 1})) == []
    assert len(list(differences(old, {"a": [1.0, 2.0000001], "c": [1, 1]}))) == 3
