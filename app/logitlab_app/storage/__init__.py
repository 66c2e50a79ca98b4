"""Where data sets come from, and where they are kept."""

from contextlib import nullcontext
from functools import cache, partial
from math import inf
from pathlib import Path

from logitlab.data.table import Table
from logitlab_app.storage.builtin import load_digits, load_iris, load_penguins, load_study
from logitlab_app.storage.pulsar import Pulsar
from logitlab_app.storage.recent import Recent
from logitlab_app.storage.uploads import Lock, Uploads


class Storage:
    """All that an operation may read or keep. A folder that processes share needs a `lock`."""

    def __init__(
        self,
        folder: Path,
        pulsar_file: Path | None = None,
        upload_bytes: float = inf,
        lock: Lock = nullcontext,
    ) -> None:
        self.pulsar = Pulsar(folder / "downloads", pulsar_file)
        self.uploads = Uploads(folder / "uploads", upload_bytes, lock)
        self.recent = Recent()
        self._real_data = {name: cache(partial(load_iris, name)) for name in ("iris", "iris3")}
        self._real_data["digits"] = cache(load_digits)
        self._real_data["penguins"] = cache(load_penguins)
        self._real_data["study"] = cache(load_study)
        self._real_data["pulsar"] = cache(self.pulsar.load)

    def table(self, name: str) -> Table:
        """A built-in table of real data, or an upload."""
        return self._real_data[name]() if name in self._real_data else self.uploads.load(name)
