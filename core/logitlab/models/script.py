"""A model as a standalone Python script."""

from importlib.resources import files
from pprint import pformat

from logitlab.data.cell_words import BLANKS, NUMBER_BLANKS, TOTALS
from logitlab.models.model import Model


def prediction_script(model: Model) -> str:
    constants = {
        "MODEL": model.document(),
        "BLANKS": sorted(BLANKS),
        "NUMBER_BLANKS": sorted(NUMBER_BLANKS - BLANKS),
        "TOTALS": sorted(TOTALS),
    }
    # Users' text goes in only as Python literals.
    written = "\n".join(
        f"{name} = {pformat(value, width=96, compact=True, sort_dicts=False)}"
        for name, value in constants.items()
    )
    template = files("logitlab.models").joinpath("predict.py.txt").read_text(encoding="utf-8")
    return template.replace("CONSTANTS", written)
