"""Where the public data files for tests and benchmarks are. docs/development.md lists them."""

import os
from pathlib import Path

FOLDER = Path(os.environ.get("LOGITLAB_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
PULSAR_FILE = FOLDER / "HTRU_2.csv"
