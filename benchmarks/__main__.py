import argparse
from importlib import import_module

SUITES = (
    "fitting",
    "surfaces",
    "throughput",
    "reading",
    "growth",
    "vocabulary",
    "classroom",
    "crowding",
    "frames",
    "sliders",
    "scenes",
    "site",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("suites", nargs="*", help=f"some of {', '.join(SUITES)}; all by default")
    chosen = parser.parse_args().suites or SUITES
    print("| Work | Measured | Ratio | Target |\n|---|---|---|---|")
    for suite in chosen:
        for figure in import_module(f"benchmarks.{suite}").measure():
            print(figure, flush=True)
