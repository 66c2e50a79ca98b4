"""The list of operations. The routes and the API reference are made from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel

from logitlab_app.operations.calculators import (
    codes,
    distribution_reading,
    entropy,
    estimate,
    formula,
    huffman,
    landscape,
    loss,
    s_curve,
    sigmoid,
    softmax,
    stability,
    text,
)
from logitlab_app.operations.data import coefficients, datasets, evaluate, predict, uploads
from logitlab_app.operations.diagnosis import diagnose, diagnose_file, diagnose_reading
from logitlab_app.operations.lessons import glossary, results, results_csv
from logitlab_app.operations.payloads import Event
from logitlab_app.operations.training import (
    active,
    digits,
    surface,
    train,
    train_explain,
    train_script,
    validate,
)
from logitlab_app.storage import Storage

PREFIX = "/api/v1"
# The tag of what the pages need for their figures, and a program seldom does.
FOR_PAGES = "Pages"


@dataclass(frozen=True)
class Operation:
    method: Literal["GET", "POST", "DELETE"]
    path: str
    tag: str
    function: Callable[..., Any]
    """Takes its request model, then the `Storage`; it leaves out whichever it does not need."""
    work: Literal["light", "open-ended", "waiting"]
    """Light work is short if the body is. Waiting is for the disk or the network."""
    takes: Literal["json", "form", "address", "nothing"] = "json"
    """Where the request model is read from. The address includes the headers."""
    status: int = 200

    @cached_property
    def _types(self) -> dict[str, Any]:
        return get_type_hints(self.function)

    @property
    def id(self) -> str:
        """Generated clients name their functions after it, so it must not change."""
        return self.path[1:].replace("/", "_") if self.takes == "json" else self.function.__name__

    @property
    def request_model(self) -> type[BaseModel]:
        model: type[BaseModel] = next(iter(self._types.values()))
        return model

    @property
    def reply_type(self) -> Any:
        return self._types["return"]

    @property
    def streams(self) -> bool:
        return bool(self.reply_type == Iterator[Event])

    @property
    def needs_storage(self) -> bool:
        return Storage in self._types.values()


_PULSAR = "/datasets/pulsar/download"
OPERATIONS = (
    Operation("POST", "/sigmoid", "Sigmoid", sigmoid.sigmoids, "light"),
    Operation("POST", "/logit", "Sigmoid", sigmoid.logits_of, "light"),
    Operation("POST", "/softmax", "Sigmoid", softmax.softmaxes, "light"),
    Operation("POST", "/loss", "Loss", loss.losses, "light"),
    Operation("POST", "/loss/softmax", "Loss", softmax.softmax_loss, "light"),
    Operation("POST", "/loss/formula", "Loss", formula.typed_loss, "open-ended"),
    Operation("POST", "/loss/minimiser", "Loss", formula.minimiser, "open-ended"),
    Operation("POST", "/entropy", "Information", entropy.entropy, "light"),
    Operation("POST", "/divergence", "Information", entropy.divergence, "light"),
    Operation("POST", "/text/cost", "Information", text.text_cost, "open-ended"),
    Operation("POST", "/huffman", "Codes", huffman.huffman_code, "open-ended"),
    Operation("POST", "/code/check", "Codes", codes.check, "open-ended"),
    Operation("POST", "/code/encode", "Codes", codes.encode, "light"),
    Operation("POST", "/code/decode", "Codes", codes.decode, "open-ended"),
    Operation("POST", "/diagnose", "Diagnosis", diagnose.diagnose, "open-ended"),
    Operation(
        "POST", "/diagnose/file", "Diagnosis", diagnose_file.diagnose_file, "open-ended", "form"
    ),
    Operation("POST", "/train", "Training", train.train, "open-ended"),
    Operation("POST", "/train/stream", "Training", train.train_stream, "open-ended"),
    Operation("POST", "/train/script", "Training", train_script.train_script, "open-ended"),
    Operation("POST", "/validate", "Training", validate.validate, "open-ended"),
    Operation("POST", "/train/active", "Training", active.active_learning, "open-ended"),
    Operation("GET", "/datasets", "Data", datasets.list_datasets, "waiting", "nothing"),
    Operation("POST", _PULSAR, "Data", datasets.download_pulsar, "waiting", "nothing"),
    Operation("GET", _PULSAR, "Data", datasets.pulsar_progress, "light", "nothing"),
    Operation("POST", "/datasets", "Data", uploads.upload, "open-ended", "form", 201),
    Operation("POST", "/datasets/describe", "Data", uploads.describe, "open-ended"),
    Operation("DELETE", "/datasets/{id}", "Data", uploads.delete, "waiting", "address", 204),
    Operation("POST", "/evaluate", "Models", evaluate.evaluate, "open-ended"),
    Operation("POST", "/coefficients", "Models", coefficients.coefficients, "open-ended"),
    Operation("POST", "/predict", "Models", predict.predict, "open-ended"),
    Operation("POST", "/predict/file", "Models", predict.predict_file, "open-ended", "form"),
    Operation("POST", "/model/check", "Models", predict.check_model, "light"),
    Operation("POST", "/model/unweighted", "Models", predict.unweighted_model, "light"),
    Operation("POST", "/model/script", "Models", predict.model_script, "light"),
    Operation("POST", "/results", "Lessons", results.class_results, "open-ended"),
    Operation("POST", "/results/csv", "Lessons", results_csv.class_results_csv, "open-ended"),
    Operation("POST", "/sigmoid/neuron", FOR_PAGES, sigmoid.neuron, "light"),
    Operation("POST", "/loss/curve", FOR_PAGES, s_curve.curve, "light"),
    Operation("POST", "/loss/curve/descent", FOR_PAGES, s_curve.curve_descent, "open-ended"),
    Operation("POST", "/loss/curve/labels", FOR_PAGES, s_curve.drawn_labels, "light"),
    Operation("POST", "/loss/parts", FOR_PAGES, loss.loss_parts, "light"),
    Operation("POST", "/loss/softmax/parts", FOR_PAGES, softmax.softmax_loss_parts, "light"),
    Operation("POST", "/loss/landscape", FOR_PAGES, landscape.landscapes, "open-ended"),
    Operation("POST", "/loss/descent", FOR_PAGES, landscape.descents, "open-ended"),
    Operation("POST", "/loss/cut", FOR_PAGES, landscape.cuts, "open-ended"),
    Operation("POST", "/loss/steps", FOR_PAGES, landscape.steps_maps, "open-ended"),
    Operation("POST", "/distribution/read", FOR_PAGES, distribution_reading.read, "open-ended"),
    Operation("POST", "/entropy/curve", FOR_PAGES, entropy.entropy_curve, "light"),
    Operation("POST", "/divergence/map", FOR_PAGES, entropy.divergence_map, "light"),
    Operation("POST", "/divergence/descent", FOR_PAGES, estimate.descend_to_truth, "open-ended"),
    Operation("POST", "/huffman/blocks", FOR_PAGES, huffman.huffman_blocks, "open-ended"),
    Operation("POST", "/divergence/messages", FOR_PAGES, huffman.messages, "open-ended"),
    Operation("POST", "/text/game", FOR_PAGES, text.text_game, "open-ended"),
    Operation("POST", "/text/train", FOR_PAGES, text.text_train, "open-ended"),
    Operation("POST", "/text/surprise", FOR_PAGES, text.text_surprise, "open-ended"),
    Operation("POST", "/stability/trace", FOR_PAGES, stability.trace_forms, "light"),
    Operation("POST", "/stability/digits", FOR_PAGES, stability.correct_digits, "light"),
    Operation("POST", "/diagnose/read", FOR_PAGES, diagnose_reading.read, "open-ended"),
    Operation("POST", "/train/explain", FOR_PAGES, train_explain.explain_step, "open-ended"),
    Operation("POST", "/digits/read", FOR_PAGES, digits.read_digit, "open-ended"),
    Operation("POST", "/digits/race", FOR_PAGES, digits.digit_race, "open-ended"),
    Operation("POST", "/surface", FOR_PAGES, surface.surface, "open-ended"),
    Operation("POST", "/points", FOR_PAGES, datasets.points, "open-ended"),
    Operation("GET", "/glossary", FOR_PAGES, glossary.glossary, "light", "nothing"),
)
