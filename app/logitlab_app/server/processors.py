"""How many processors the server may use."""

import math
import os
from pathlib import Path

# Where Linux shows a container's limit: "150000 100000" is 1.5 processors, "max 100000" no limit.
CPU_LIMIT = Path("/sys/fs/cgroup/cpu.max")


def processor_count(limit: Path = CPU_LIMIT) -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        quota, period = map(int, limit.read_text().split())
    except (OSError, ValueError):
        return count or 1
    return min(count or 1, math.ceil(quota / period))
