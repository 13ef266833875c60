"""Histograms."""

import functools
import itertools
import os
from pathlib import Path
from typing import Any

import numpy as np
from harness import Bench, Benchmark, Figure, expect
from worker import Worker

RECORDING = Path(__file__).parent / "../../resources/race.toml"


def against_cub(bench: Bench) -> Figure:
    """The race fails by itself unless each strategy's counts equal those of a binary search."""
    size, bins = 28, [10**3, 10**4, 10**5, 10**6]
    job = f'kind = "race"\nsize = {size}\nbins = {bins}\ndata = ["uniform", "shuffled"]\n'
    race = bench.run(job, "cuda", repeats=1)  # each rate is already a median of five
    ratios, details = [], []
    for data, label in (("uniform", "uniform"), ("shuffled", "normal")):
        # CUB rounds value × bins to float32, which carries this many values over an edge at most.
        rounded = 2**size * np.array(bins) * 2.0**-24
        expect(np.all(race[f"{data}/cub_misplaced"] < rounded), "CUB's counts are far off")
        ratio = race[f"{data}/auto"] / race[f"{data}/cub"]
        ratios.extend(ratio)
        each = (f"{r:.2g}/s ({x:.1f}×)" for r, x in zip(race[f"{data}/auto"], ratio, strict=True))
        details.append(f"{label}: {', '.join(each)}")
    return Figure(min(ratios), "×", "; ".join(details))


def against_boost(bench: Bench) -> Figure:
    import boost_histogram as bh

    values = np.random.default_rng(1).normal(size=10_000_000)
    np.save(bench.folder / "values.npy", values)
    job = """kind = "histogram"
axes = [{ min = -5.0, max = 5.0, count = 10000 }]
data.file = "values.npy"
"""
    result = bench.run(job, "cpu")

    def fill() -> bh.Histogram:
        histogram = bh.Histogram(bh.axis.Regular(10_000, -5, 5), storage=bh.storage.Int64())
        return histogram.fill(values, threads=bench.threads if bench.threads > 1 else None)

    seconds, histogram = bench.time_peer(fill)
    slots = np.searchsorted(result["edges_0"], values, side="right")
    exact = np.bincount(slots, minlength=10_002)
    expect(np.array_equal(result["counts_flow"], exact), "the counts differ from a binary search")
    expect(np.abs(histogram.view(flow=True) - exact).sum() < 10, "the peer's counts are far off")
    peer = f"boost-histogram {bh.__version__}: {seconds * 1e3:.1f} ms"
    return Figure(seconds / result.seconds, "×", f"{result.seconds * 1e3:.1f} ms; {peer}")


def move_a_slider(bench: Bench) -> Figure:
    """The finest binning in each parameterisation, with uneven bins that no cache holds yet."""
    spacings = (step / 1000 for step in itertools.count(100))
    slowest = 0.0
    with Worker(bench, "cpu") as worker:

        def rebin(way: str) -> dict[str, Any]:
            keys = f'count = 48, spacing = {next(spacings)}, parameterisation = "{way}"'
            return worker.preview(f'kind = "binnings"\nright = {{ {keys} }}')

        worker.preview('kind = "binnings"')
        for way in ("angle", "cosine", "sides"):
            seconds, result = bench.time_peer(functools.partial(rebin, way))
            expect(result["right/counts"].sum() == result["triangles"], "triangles are lost")
            slowest = max(slowest, seconds)
    bench.hardware = result["hardware"]
    return Figure(slowest, "s", "request to result in a warm worker")


def record_race(bench: Bench) -> Figure:
    """Renews the timings that the window shows where there is no GPU."""
    race = bench.run('kind = "race"\nsize = 25\n', "cuda", repeats=1)
    lines = ["# Written by `./run bench race`.", f'gpu = "{race.attributes["gpu"]}"', ""]
    for name, array in race.datasets.items():
        if not name.endswith("misplaced"):
            rates = np.asarray(array).dtype.kind == "f"
            numbers = (f"{x:.2e}".replace("e+", "e") if rates else str(x) for x in np.ravel(array))
            lines += [f'[arrays."{name}"]', f"shape = {list(np.shape(array))}"]
            lines += [f"values = [{', '.join(numbers)}]", ""]
    file = Path(os.environ.get("TRIGON_RECORDING", RECORDING))
    file.write_text("\n".join(lines))
    return Figure(race["uniform/auto"].max(), "/s", f"recorded in {file.name}")


BENCHMARKS = [
    Benchmark("H1", "2²⁸ values into 10³ to 10⁶ bins, against CUB", True, against_cub, 1.5, 5),
    Benchmark("C7", "`histogram`, 10M normal values, 10,000 bins", False, against_boost, 1, 2),
    Benchmark("lab", "a slider rebins 500,000 triangles into 48³ bins", False, move_a_slider, 0.1),
    Benchmark("race", "every strategy, recorded for the Binning lab", True, record_race),
]
