"""Building a site with the real command."""

import os
import subprocess
import sys
from pathlib import Path


def build_site(folder: Path, **environment: str) -> None:
    command = [sys.executable, "-m", "logitlab_app.command", "site", str(folder)]
    subprocess.run(command, env=os.environ | environment, check=True)
