"""The HTRU2 pulsar candidates, from a local file or from a download that the user asks for."""

import threading
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from logitlab.data.table import Column, Table
from logitlab.messages import InputError

URL = "https://archive.ics.uci.edu/static/public/372/htru2.zip"
ARCHIVE_SHA256 = "ba442c076dd22a8952700f26e38499fc1806037dcf7bea0e125e6bfba393f379"
MEMBER = "HTRU_2.csv"
ROWS = 17_898
FEATURES = tuple(
    f"{curve}_{statistic}"
    for curve in ("profile", "dm_snr")
    for statistic in ("mean", "deviation", "kurtosis", "skewness")
)


@dataclass
class Progress:
    """The progress bar that pooch drives."""

    received: int = 0
    total: int = 0

    def update(self, count: int) -> None:
        self.received += count

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        """There is nothing on screen to take down."""


class Pulsar:
    def __init__(self, folder: Path, local_file: Path | None) -> None:
        self._local_file = local_file
        self._archive = folder / "htru2.zip"
        self._downloading = threading.Lock()
        self.progress = Progress()

    @property
    def is_available(self) -> bool:
        """An unusable local file counts too, so that loading it can say what is wrong."""
        return self._local_file is not None or self._archive.is_file()

    def download(self) -> None:
        """The archive reaches its place only whole and with the right checksum."""
        if self._local_file:
            return
        # Imported late: it is slow to load, and nothing else needs it.
        import pooch

        pooch.get_logger().setLevel("WARNING")
        with self._downloading:
            self.progress = Progress()
            try:
                pooch.retrieve(
                    URL,
                    f"sha256:{ARCHIVE_SHA256}",
                    self._archive.name,
                    self._archive.parent,
                    downloader=pooch.HTTPDownloader(progressbar=self.progress, timeout=30),
                )
            except OSError as error:
                raise InputError(
                    "download_failed",
                    "The pulsar data could not be fetched and saved. Check the connection, or "
                    "set LOGITLAB_PULSAR_FILE to a copy of HTRU_2.csv.",
                ) from error
            except ValueError as error:
                raise InputError(
                    "download_failed",
                    "The download has the wrong checksum and was discarded. Try again, or set "
                    "LOGITLAB_PULSAR_FILE to a copy of HTRU_2.csv.",
                ) from error

    def load(self) -> Table:
        if not self.is_available:
            raise InputError(
                "not_downloaded",
                "The pulsar data is not downloaded yet. Press Download, or send "
                "POST /api/v1/datasets/pulsar/download.",
            ).at("dataset", "id")
        try:
            source: Path | zipfile.Path = self._local_file or zipfile.Path(self._archive, MEMBER)
            lines = source.read_text(encoding="utf-8-sig").splitlines()
            table = np.array([line.split(",") for line in lines if line], dtype=np.float64)
            *features, labels = (
                np.asarray_chkfinite(table).reshape(ROWS, len(FEATURES) + 1).T.copy()
            )
        except (OSError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise self._unreadable().at("dataset", "id") from error
        columns = (*map(Column, FEATURES, features), Column("pulsar", labels))
        return Table("pulsar", columns, np.arange(1, ROWS + 1), "pulsar")

    def _unreadable(self) -> InputError:
        if self._local_file:
            return InputError(
                "pulsar_file",
                "LOGITLAB_PULSAR_FILE names {path}, which is missing or is not an unchanged "
                "HTRU_2.csv. Correct or unset it, and start the server again.",
                path=str(self._local_file.absolute()),
            )
        # The cure is that of missing data: `download` replaces a file with the wrong checksum.
        return InputError(
            "not_downloaded",
            "The downloaded pulsar data is damaged. Press Download, or send "
            "POST /api/v1/datasets/pulsar/download.",
        )
