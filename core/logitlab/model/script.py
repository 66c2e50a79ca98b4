"""A model as a standalone Python script."""

from importlib.resources import files
from pprint import pformat

from logitlab.data.cell_words import BLANKS, NUMBER_BLANKS, REMARK, TOTALS
from logitlab.data.table import BLANK
from logitlab.model.model import Model


def _about_shift(model: Model) -> str:
    lines = [
        '# Class weights added "logit_shift" to the logits, so the probabilities are not rates.',
        "# predict(rows, unweighted=True) takes the shift out.",
    ]
    if (threshold := model.unweighted().threshold) is not None:
        lines.append(f"# Those probabilities give the same answers at threshold {threshold!r}.")
    return "\n".join(lines)


def prediction_script(model: Model) -> str:
    constants = {
        "MODEL": model.document(),
        "BLANK": BLANK,
        "BLANKS": sorted(BLANKS),
        "NUMBER_BLANKS": sorted(NUMBER_BLANKS - BLANKS),
        "REMARK": REMARK,
        "TOTALS": sorted(TOTALS),
    }
    # Users' text goes in only as Python literals.
    written = "\n".join(
        f"{name} = {pformat(value, width=96, compact=True, sort_dicts=False)}"
        for name, value in constants.items()
    )
    if model.logit_shift is not None:
        written = f"{_about_shift(model)}\n{written}"
    template = files("logitlab.model").joinpath("predict.py.txt").read_text(encoding="utf-8")
    return template.replace("CONSTANTS", written)
