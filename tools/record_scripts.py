"""Run the generated PyTorch training loops, and record the weights that they reach.

Run it in the environment that tools/record_libraries.py describes:

    PYTHONPATH=core python -m tools.record_scripts
"""

import json
from importlib.metadata import version
from pathlib import Path

from tools.script_cases import digest, result_of, torch_scripts

TARGET = Path(__file__).parents[1] / "tests/library/explain/recorded_scripts.json"

if __name__ == "__main__":
    runs = {
        name: {"code": digest(script), "parameters": result_of(script)}
        for name, _, script in torch_scripts()
    }
    TARGET.write_text(json.dumps({"torch": version("torch"), "runs": runs}, indent=2) + "\n")
