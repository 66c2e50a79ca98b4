"""A data set, labelled as a model that was trained elsewhere understands it."""

from dataclasses import replace

import numpy as np

from logitlab.data.declared import declare
from logitlab.data.table import Labelled, Table, match_key
from logitlab.messages import InputError, Message, quote, quote_some
from logitlab.model.model import ClassLabel, Label, Model
from logitlab_app.operations.data.dataset_models import Dataset, NamedData
from logitlab_app.operations.data.sources import labelled
from logitlab_app.operations.fields import Notice


def with_models_choices(dataset: Dataset, model: Model) -> Dataset:
    """Yes must mean what it meant in training, whichever class is rarer here."""
    if not isinstance(dataset, NamedData):
        return dataset
    label, positive = dataset.label or model.label.name, None
    if isinstance(model.label, Label):
        positive = dataset.positive or (model.label.positive if label == model.label.name else None)
    names = [source.name for source in model.encoding.inputs]
    return dataset.model_copy(update={"label": label, "positive": positive, "features": names})


def judged_rows(dataset: Dataset, table: Table, model: Model) -> Labelled:
    """The labels are the data's own, so that the split is that of `/train`."""
    dataset = with_models_choices(dataset, model)
    if model.label_missing and getattr(dataset, "label", None) == model.label.name:
        table = declare(table, {}, {model.label.name: model.label_missing}, "dataset")
    data = labelled(dataset, table, for_training=False)
    for source in model.encoding.inputs:
        # Only here can a refusal name the file's own row.
        source.read(table.column(source.name).take(data.kept), table.lines[data.kept])
    if data.classes and isinstance(model.label, Label):
        raise InputError(
            "positive_needed",
            "The model answers yes or no, but column {name} has {count} classes. Choose the "
            "positive one, or another model.",
            name=quote(data.label_name),
            count=len(data.classes),
        ).at("dataset", "positive")
    return data


def in_models_order(data: Labelled, table: Table, model: Model) -> Labelled:
    """Classes are matched by name, since these rows may lack some or list them otherwise."""
    if isinstance(model.label, Label):
        return data
    known = {match_key(name): at for at, name in enumerate(model.classes)}
    known |= {name: at for at, name in enumerate(model.classes)}
    names = data.classes or (data.negative, data.positive)
    places = np.array([known.get(name, known.get(match_key(name), -1)) for name in names])
    own = data.labels.astype(np.intp)
    is_soft = own != data.labels
    for row in np.flatnonzero(is_soft | (places[own] < 0))[:1]:
        raise InputError(
            "unknown_class",
            "Row {row} has the class {value}, which the model never learnt. It knows {values}.",
            row=int(table.lines[data.kept[row]]),
            value=quote(str(data.labels[row]) if is_soft[row] else names[own[row]]),
            values=quote_some(model.classes),
        ).at("dataset", "label")
    return replace(data, labels=places[own].astype(np.float64), classes=model.label.classes)


def other_question(data: Labelled, model: Model) -> list[Notice]:
    """A warning if the rows are marked by another label or class than a yes/no model learnt."""
    if isinstance(model.label, ClassLabel):
        return []
    learnt, asked = (model.label.name, model.label.positive), (data.label_name, data.positive)
    if list(map(match_key, learnt)) == list(map(match_key, asked)):
        return []
    warning = Message(
        "other_label",
        "The model gives the probability that {learnt} is {learnt_value}, but it is judged "
        "against rows where yes means that {asked} is {asked_value}.",
        learnt=quote(model.label.name),
        learnt_value=quote(model.label.positive),
        asked=quote(data.label_name),
        asked_value=quote(data.positive),
    )
    return [Notice.of(warning)]
