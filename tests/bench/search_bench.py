"""Box and ball queries."""

import numpy as np
from harness import Bench, Benchmark, Figure, Result, expect
from numpy.typing import NDArray

Points = NDArray[np.float64]

STRATEGIES = ("per_query", "branch", "adaptive", "forest", "shared_stack", "auto")


def job(bench: Bench, points: Points, keys: str) -> str:
    np.save(bench.folder / "points.npy", points)
    return f'kind = "query"\noutput = "counts"\ndata.file = "points.npy"\n{keys}\n'


def query_seconds(bench: Bench, text: str, counts: NDArray[np.int64]) -> dict[str, float]:
    """Each strategy's time without the build, from one run."""
    seconds = {}
    for strategy in STRATEGIES:
        result = bench.run(f'{text}strategy = "{strategy}"', "cuda", repeats=1)
        expect(np.array_equal(result["counts"], counts), f"{strategy} counts differently")
        seconds[strategy] = float(result["stats/query_seconds"])
    return seconds


def listed(seconds: dict[str, float]) -> str:
    return ", ".join(f"`{name}` {1e3 * time:.3g}" for name, time in seconds.items()) + " ms"


def phases(result: Result) -> str:
    build, query = (1e3 * result[f"stats/{phase}_seconds"] for phase in ("build", "query"))
    return f"build {build:.2g} ms, queries {query:.2g} ms"


def square_round_each(bench: Bench) -> tuple[str, Result]:
    points, half = np.random.default_rng(1).random((1_000_000, 2)), 0.005
    text = job(bench, points, f'shape = "box"\nhalf_width = {half}')
    result = bench.run(text, "cuda")
    for row in range(0, len(points), 50_000):
        inside = (points >= points[row] - half) & (points <= points[row] + half)
        expect(result["counts"][row] == inside.all(axis=1).sum(), f"query {row} is wrong")
    return text, result


def many_small(bench: Bench) -> Figure:
    _, result = square_round_each(bench)
    return Figure(result.seconds, "s", phases(result))


def many_small_by_strategy(bench: Bench) -> Figure:
    text, result = square_round_each(bench)
    seconds = query_seconds(bench, text, result["counts"])
    return Figure(seconds["per_query"] / seconds["auto"], "×", listed(seconds))


def few_large(bench: Bench) -> Figure:
    random = np.random.default_rng(2)
    points, centres, radius = random.random((10_000_000, 3)), random.random((64, 3)), 0.3
    np.save(bench.folder / "centres.npy", centres)
    text = job(bench, points, f'shape = "ball"\nradius = {radius}\nqueries.file = "centres.npy"')
    counts = bench.run(text, "cuda", repeats=1)["counts"]
    inside = ((points - centres[0]) ** 2).sum(axis=1) <= radius * radius
    expect(counts[0] == inside.sum(), "the first query is wrong")
    seconds = query_seconds(bench, text, counts)
    return Figure(seconds["per_query"] / seconds["auto"], "×", listed(seconds))


def beside_scipy(bench: Bench) -> Figure:
    from scipy.spatial import cKDTree

    count, side, half = 50_000, 1000, 20.1
    random = np.random.default_rng(count)
    points = random.random((count, 2)) * side
    clumps = random.choice(random.random((count // 20, 2)) * side, count // 2)
    points[: count // 2] = clumps + random.normal(0, 2, clumps.shape)
    points = random.permutation(points)
    result = bench.run(job(bench, points, f'shape = "box"\nhalf_width = {half}'), "cpu")
    seconds, counts = bench.time_peer(
        lambda: cKDTree(points).query_ball_point(
            points, half, p=np.inf, return_length=True, workers=bench.threads
        )
    )
    expect(np.array_equal(result["counts"], counts), "the counts are not SciPy's")
    detail = (
        f"{1e3 * result.seconds:.0f} ms against SciPy's {1e3 * seconds:.0f} ms, with the builds"
    )
    return Figure(seconds / result.seconds, "×", f"{detail}; {counts.mean():.0f} points a square")


BENCHMARKS = [
    Benchmark("K1", "`query`, a square round each of 1M points", True, many_small, 0.05, 0.01),
    Benchmark("K1S", "K1 by strategy: `auto` against `per_query`", True, many_small_by_strategy),
    Benchmark("K2", "64 large balls in 10M points: `auto` against `per_query`", True, few_large, 3),
    Benchmark("C6", "`query`, a square round each of 50,000 points", False, beside_scipy, 3, 10),
]
