"""The lesson that docs/lessons.md has a lecturer write."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE, NUMBERS = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
