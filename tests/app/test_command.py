import socket
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from logitlab_app.command import main
from logitlab_app.server.addresses import network_addresses
from logitlab_app.server.processors import processor_count


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"logitlab {project['project']['version']}\n"


@pytest.mark.parametrize(
    ("limit", "count"),
    [(None, 8), ("max 100000\n", 8), ("150000 100000\n", 2), ("1600000 100000\n", 8)],
)
def test_a_containers_limit_bounds_the_processors(monkeypatch, tmp_path, limit, count):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(8)), raising=False)
    if limit:
        (tmp_path / "cpu.max").write_text(limit)
    assert processor_count(tmp_path / "cpu.max") == count


def test_a_taken_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as stopped:
        main(["--no-browser", "--port", str(taken.getsockname()[1])])
    assert "Try another --port" in stopped.value.code
    assert "\n" not in stopped.value.code


def test_only_addresses_that_others_can_open_are_printed(monkeypatch):
    interfaces = {
        "loop": ["127.0.0.1", "::1"],
        "wifi": ["192.0.2.7", "2001:db8::7", "fe80::7%wifi"],
        "dead": ["192.0.2.8", "2001:db8::8"],
    }

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(address=address, family=family)

    entries = {name: list(map(entry, addresses)) for name, addresses in interfaces.items()}
    states = {name: SimpleNamespace(isup=name != "dead") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    assert network_addresses(socket.AF_INET) == ["192.0.2.7"]
    assert network_addresses(socket.AF_INET6) == ["2001:db8::7"]
