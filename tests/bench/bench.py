"""Run the benchmarks, check each answer, and print a Markdown table.

Every module here that is named *_bench.py lists its workloads as BENCHMARKS.
"""

import argparse
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Bench, Benchmark, BenchmarkError


def all_benchmarks() -> list[Benchmark]:
    modules = sorted(Path(__file__).parent.glob("*_bench.py"))
    return [each for module in modules for each in importlib.import_module(module.stem).BENCHMARKS]


def has_gpu() -> bool:
    query = ["nvidia-smi", "-L"]
    return (
        bool(shutil.which(query[0])) and not subprocess.run(query, capture_output=True).returncode
    )


def show(value: float | None, unit: str) -> str:
    return "" if value is None else f"{value:.3g}{' ' if unit == 's' else ''}{unit}"


def row(benchmark: Benchmark, bench: Bench) -> tuple[list[str], bool]:
    """The cells after the workload, and whether the benchmark passed."""
    try:
        figure = benchmark.measure(bench)
    except ImportError as missing:
        return [f"skipped: no {missing.name}", "", "", "", ""], True
    except BenchmarkError as fault:
        return [f"FAILED: {fault}", "", "", "", ""], False
    must = benchmark.must
    met = must is None or (figure.value <= must if figure.unit == "s" else figure.value >= must)
    targets = [show(must, figure.unit), show(benchmark.goal, figure.unit)]
    shown = show(figure.value, figure.unit) + ("" if met else " (short)")
    return [shown, *targets, bench.hardware, figure.detail], met


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("names", nargs="*", help="such as T1 (default: all that have a target)")
    parser.add_argument("--engine", default="trigon-engine")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="for CPU benchmarks")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    known = {benchmark.name: benchmark for benchmark in all_benchmarks()}
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"no benchmark {', '.join(unknown)}; choose from {', '.join(known)}")
    chosen = [known[name] for name in options.names] or [b for b in known.values() if b.must]

    print("| | Workload | Measured | Must | Goal | Hardware | Notes |\n" + "|---" * 7 + "|")
    passed = True
    for benchmark in chosen:
        cells = ["skipped: no GPU", "", "", "", ""]
        if not benchmark.needs_gpu or has_gpu():
            with tempfile.TemporaryDirectory() as folder:
                bench = Bench(Path(options.engine), Path(folder), options.threads, options.repeats)
                cells, met = row(benchmark, bench)
            passed &= met
        print("| " + " | ".join([benchmark.name, benchmark.workload, *cells]) + " |", flush=True)
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
