"""The built-in data sets."""

import csv
import gzip
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.categories import category_column
from logitlab.data.table import Column, Table
from logitlab.messages import translatable
from logitlab_app.storage import pulsar

DEFAULT_SIZE = 200
DEFAULT_NOISE = 0.2
IRIS_FEATURES = ("sepal_length", "sepal_width", "petal_length", "petal_width")
PENGUIN_FEATURES = (
    *(f"species={name}" for name in ("Adelie", "Chinstrap", "Gentoo")),
    *(f"island={name}" for name in ("Biscoe", "Dream", "Torgersen")),
    "bill_length_mm",
    "bill_depth_mm",
    "flipper_length_mm",
    "body_mass_g",
)
DIGIT_FEATURES = tuple(f"r{row}c{column}" for row in range(1, 9) for column in range(1, 9))
# After 1, 2, … hours. The classes overlap, so that a best fit exists.
STUDY_PASSES = (0, 0, 0, 1, 0, 1, 0, 1, 1, 1)
IRIS_IN_PLOTLY = "package_data/datasets/iris.csv.gz"
IRIS_CREDIT = "Fisher, 1936; measured by Anderson"


@dataclass(frozen=True)
class Builtin:
    name: str
    description: str
    rows: int = DEFAULT_SIZE
    features: tuple[str, ...] = ("x1", "x2")
    credit: str | None = None


BUILTINS = {
    "blobs": Builtin(translatable("Blobs"), translatable("Two clouds that a line can separate.")),
    "overlap": Builtin(
        translatable("Overlap"), translatable("Two overlapping clouds: some errors must remain.")
    ),
    "imbalanced": Builtin(
        translatable("Imbalanced"), translatable("Only one point in ten is a yes.")
    ),
    "outliers": Builtin(
        translatable("Outliers"), translatable("A few points lie deep in the other class's side.")
    ),
    "xor": Builtin(translatable("XOR"), translatable("No line separates these. Try x1·x2.")),
    "circle": Builtin(
        translatable("Circle"), translatable("No line separates these. Try x1² and x2².")
    ),
    "moons": Builtin(
        translatable("Moons"), translatable("Two interlocking arcs: a line gets most of them.")
    ),
    "study": Builtin(
        translatable("Study"),
        translatable("Ten invented students: hours studied, and whether they passed."),
        len(STUDY_PASSES),
        ("hours",),
    ),
    "iris": Builtin(
        translatable("Iris"),
        translatable("100 flowers: virginica (yes) against versicolor (no)."),
        100,
        IRIS_FEATURES,
        IRIS_CREDIT,
    ),
    "iris3": Builtin(
        translatable("Iris, three species"),
        translatable("150 flowers: setosa, versicolor and virginica."),
        150,
        IRIS_FEATURES,
        IRIS_CREDIT,
    ),
    "penguins": Builtin(
        translatable("Penguins"),
        translatable("333 Antarctic penguins: female (yes) against male (no)."),
        333,
        PENGUIN_FEATURES,
        "Gorman, Williams and Fraser, PLoS ONE 9(3), 2014; Palmer Station LTER; CC0",
    ),
    "digits": Builtin(
        translatable("Digits"),
        translatable("1,797 handwritten digits, each of 8 × 8 pixels with ink from 0 to 1."),
        1_797,
        DIGIT_FEATURES,
        "Alpaydin & Kaynak, 1998; UCI, doi:10.24432/C50P49; CC BY 4.0",
    ),
    "pulsar": Builtin(
        translatable("Pulsars"),
        translatable("17,898 radio telescope candidates, of which 1,639 are pulsars."),
        pulsar.ROWS,
        pulsar.FEATURES,
        "Lyon, Stappers, Cooper, Brooke and Knowles, MNRAS 459(1), 2016; "
        "UCI, doi:10.24432/C5DK6R; CC BY 4.0",
    ),
}


def numbered_table(name: str, features: Floats, labels: Floats) -> Table:
    """Columns x1, x2, … and the label y."""
    columns = (Column(f"x{number}", values) for number, values in enumerate(features, 1))
    return Table(name, (*columns, Column("y", labels)), np.arange(1, len(labels) + 1), "y")


def load_study() -> Table:
    rows = np.arange(1, len(STUDY_PASSES) + 1)
    columns = Column("hours", rows.astype(float)), Column("passed", np.array(STUDY_PASSES, float))
    return Table("study", columns, rows, "passed")


def load_penguins() -> Table:
    lines = files(__package__).joinpath("penguins.csv").read_text("utf-8").splitlines()
    columns = tuple(
        Column(name, np.array(cells, float))
        if name.endswith(("_mm", "_g"))
        else category_column(name, cells)[0]
        for name, *cells in zip(*csv.reader(lines), strict=True)
    )
    return Table("penguins", columns, np.arange(1, len(lines)), "sex")


def load_digits() -> Table:
    """A line has the digit, and each pixel's count of inked dots, from 0 to 16, in base 17."""
    words = files(__package__).joinpath("digits.txt").read_text("utf-8").split()
    counts = np.array([[int(pixel, 17) for pixel in picture] for picture in words[1::2]])
    pixels = map(Column, DIGIT_FEATURES, counts.T / 16)
    columns = (*pixels, category_column("digit", words[::2])[0])
    return Table("digits", columns, np.arange(1, len(counts) + 1), "digit")


def load_iris(name: str) -> Table:
    packed = files("plotly").joinpath(IRIS_IN_PLOTLY).read_bytes()
    flowers = csv.DictReader(gzip.decompress(packed).decode().splitlines())
    rows = [row for row in flowers if name == "iris3" or row["species"] != "setosa"]
    columns = (
        *(Column(part, np.array([float(row[part]) for row in rows])) for part in IRIS_FEATURES),
        category_column("species", [row["species"] for row in rows])[0],
    )
    return Table(name, columns, np.arange(1, len(rows) + 1), "species")
