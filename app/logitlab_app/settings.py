"""Settings, read from LOGITLAB_* environment variables."""

from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from logitlab_app.storage import Storage


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LOGITLAB_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    allowed_hosts: str = ""
    """Further host names, separated by commas."""
    root_path: str = Field("", pattern=r"^(/[\w.~-]+)*$")
    """The path prefix that a reverse proxy takes off."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("logitlab", appauthor=False))
    pulsar_file: Path | None = None
    lessons_dir: Path | None = None
    store_mb: float = Field(2_000, ge=0)
    """The most that all uploads may take on disk."""

    def open_storage(self) -> Storage:
        return Storage(self.data_dir, self.pulsar_file, self.store_mb * 1_000_000, FileLock)
