"""What is said about a model that is judged on rows marked in another way."""

import pytest


@pytest.mark.parametrize("learnt", ["virginica", "versicolor"])
@pytest.mark.parametrize("asked", [None, "virginica", "versicolor"])
def test_the_classes_are_named_as_the_rows_are_marked(call, learnt, asked):
    model = call("train", dataset={"id": "iris", "positive": learnt}, optimizer="newton")["model"]
    dataset = {"id": "iris", "positive": asked}
    report = call("evaluate", model=model, dataset=dataset, part="all")
    table = call("datasets/describe", model=model, dataset=dataset)
    is_swapped = asked not in (None, learnt)
    assert report["classes"][1] == table["positive"] == (asked or learnt)
    assert (report["scores"]["accuracy"] < 0.5) == is_swapped
    for reply in (report, table):
        assert [warning["type"] for warning in reply["warnings"]] == ["other_label"] * is_swapped


def test_a_table_is_described_with_the_models_columns(call):
    dataset = {"id": "iris", "features": ["petal_width"]}
    model = call("train", dataset=dataset, optimizer="newton")["model"]
    table = call("datasets/describe", model=model, dataset={"id": "iris"})
    assert (table["features"], table["problem"]) == (["petal_width"], None)
    assert (
        "species" in call("datasets/describe", model=model, dataset={"id": "xor"})["problem"]["msg"]
    )
