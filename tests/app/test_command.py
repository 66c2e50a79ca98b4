import socket

import pytest

from logitlab_app.command import main


def test_a_taken_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as stopped:
        main(["--no-browser", "--port", str(taken.getsockname()[1])])
    assert "Try another --port" in stopped.value.code
    assert "\n" not in stopped.value.code
