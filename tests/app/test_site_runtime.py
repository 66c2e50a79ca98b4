"""What a site's engine is built from."""

import re
import tomllib
from pathlib import Path

import pytest

from logitlab.messages import InputError
from logitlab_app.site import runtime
from logitlab_app.site.engine import write_engine


def test_the_sites_wheels_are_those_in_the_lock_file():
    lock = tomllib.loads((Path(__file__).parents[2] / "uv.lock").read_text(encoding="utf-8"))
    locked = {
        (package["name"], package["version"], wheel["hash"])
        for package in lock["package"]
        for wheel in package.get("wheels", [])
        if wheel["url"].endswith(("none-any.whl", f"{runtime.PLATFORM}.whl"))
    }
    lines = [line for line in runtime.WHEELS.read_text().splitlines() if not line.startswith("#")]
    assert lines
    assert {tuple(re.split("==| --hash=", line)) for line in lines} <= locked


@pytest.mark.parametrize("tool", ["node", "npm", "pip"])
def test_a_missing_tool_is_named(monkeypatch, tmp_path, tool):
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(runtime, "find_spec", lambda _: None)
    monkeypatch.setattr("shutil.which", lambda name: None if name.startswith(tool) else name)
    with pytest.raises(InputError, match=f"needs {tool},"):
        write_engine(tmp_path, None, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_wrong_pulsar_file_stops_the_build(tmp_path):
    (tmp_path / "wrong.csv").write_text("1,2\n")
    with pytest.raises(InputError, match="LOGITLAB_PULSAR_FILE"):
        write_engine(tmp_path, tmp_path / "wrong.csv", tmp_path)
