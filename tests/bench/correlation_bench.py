"""Pair and triangle counts."""

import math
from functools import partial

import numpy as np
from harness import Bench, Benchmark, Figure, Result, expect
from numpy.typing import NDArray

Points = NDArray[np.float64]

DIAGONAL = math.sqrt(3)
SQT_BINS = f"""
s = {{ min = 0, max = {DIAGONAL}, count = 50 }}
q = {{ min = 0.9, max = 4.1, count = 16 }}
theta = {{ min = 0, max = 180, count = 32 }}
"""


def uniform(count: int) -> Points:
    return np.random.default_rng(count).random((count, 3))


def clustered(count: int, box: float) -> Points:
    """Half uniform, half in Gaussian clumps of about 10 members with σ = 2."""
    random = np.random.default_rng(count)
    points = random.random((count, 3)) * box
    members = count // 2
    centres = random.random((members // 10, 3)) * box
    points[:members] = random.choice(centres, members) + random.normal(0, 2, (members, 3))
    return random.permutation(points % box)


def job(bench: Bench, points: Points, top: str, bins: str) -> str:
    np.save(bench.folder / "points.npy", points)
    return f'{top}\n[data]\nfile = "points.npy"\n[bins]\n{bins}'


def equal_sides(reach: float, count: int) -> str:
    return "".join(f"r{i} = {{ min = 0, max = {reach}, count = {count} }}\n" for i in (1, 2, 3))


def expect_as_on_cpu(bench: Bench, text: str, term: str) -> None:
    """For workloads with no known answer: a subsample counts the same on both devices."""
    on_cpu, on_gpu = (bench.run(text, device, repeats=1) for device in ("cpu", "cuda"))
    expect(np.array_equal(on_cpu[term], on_gpu[term]), "the GPU's counts are not the CPU's")


def every_triangle_by_shape(bench: Bench) -> Figure:
    count = 20_000
    top = 'kind = "triplets"\nmode = "sqt"'
    expect_as_on_cpu(bench, job(bench, uniform(1500), top, SQT_BINS), "counts/DDD")
    result = bench.run(job(bench, uniform(count), top, SQT_BINS), "cuda")
    triangles = math.comb(count, 3)
    share = result["counts/DDD"].sum() / (3 * triangles)
    expect(0.9 < share < 1, f"{share:.3f} of all vertices have q below 4.1")
    return Figure(triangles / result.seconds, "/s", f"{result.seconds:.2f} s")


def sides_in_box(bench: Bench) -> Figure:
    top = 'kind = "triplets"\nmode = "sides"\nbox = 1000'
    points, bins = clustered(1_000_000, 1000), equal_sides(100, 20)
    expect_as_on_cpu(bench, job(bench, points[:100_000], top, bins), "counts/DDD")
    result = bench.run(job(bench, points, top, bins), "cuda")
    triangles = result["counts/DDD"].sum()
    expected = result["analytic_rrr"].sum() * result["norm/DDD"]
    expect(0.999 < triangles / expected < 1.02, f"{triangles} triangles; {expected:.4g} if uniform")
    return Figure(result.seconds, "s", f"{triangles:.3g} triangles")


def pairs_in_box(bench: Bench) -> Figure:
    top = 'kind = "pairs"\nmode = "r"\nbox = 1000'
    points, bins = clustered(10_000_000, 1000), "r = { min = 0, max = 50, count = 20 }"
    expect_as_on_cpu(bench, job(bench, points[:1_000_000], top, bins), "counts/DD")
    result = bench.run(job(bench, points, top, bins), "cuda")
    expect(abs(result["xi"][-1]) < 1e-3, f"xi is {result['xi'][-1]} far beyond the clumps")
    return Figure(result.seconds, "s", f"{result['counts/DD'].sum():.3g} pairs")


def count_every_triangle(count: int, device: str, keys: str, bench: Bench) -> Result:
    top = f'kind = "triplets"\nmode = "sides"\n{keys}'
    result = bench.run(job(bench, uniform(count), top, equal_sides(DIAGONAL, 16)), device)
    expect(result["counts/DDD"].sum() == math.comb(count, 3), "the total is not N choose 3")
    return result


def every_triangle_by_sides(count: int, device: str, bench: Bench) -> Figure:
    result = count_every_triangle(count, device, "", bench)
    total, algorithm = result["counts/DDD"].sum(), result.attributes["algorithm"]
    detail = f"{total:,} triangles, {total / result.seconds:.2g}/s by {algorithm}"
    return Figure(result.seconds, "s", detail)


def every_triangle_with_slop(count: int, bench: Bench) -> Figure:
    exact = count_every_triangle(count, "cpu", "", bench)["counts/DDD"]
    result = count_every_triangle(count, "cpu", 'slop = 0.05\nalgorithm = "direct"', bench)
    error = np.abs(result["counts/DDD"] - exact)
    worst = (error / np.maximum(exact, 1))[exact > 1e-4 * exact.sum()].max()
    summed = error.sum() / exact.sum()
    detail = f"summed error {summed:.2g}; worst in a bin with 0.01% or more {worst:.2g}"
    return Figure(result.seconds, "s", detail)


def weighted_survey(keys: str, bench: Bench) -> Figure:
    """A wedge of 1,700 square degrees from 1150 to 1750 Mpc/h, about as dense as BOSS CMASS."""
    random = np.random.default_rng(1)
    for name, points in (
        ("data", clustered(1_200_000, 1600)),
        ("randoms", uniform(60_000_000) * 1600),
    ):
        points += (400, -800, -800)
        distance = np.linalg.norm(points, axis=1)
        inside = (distance > 1150) & (distance < 1750) & (points[:, 0] > 0.917 * distance)
        weights = random.uniform(0.5, 1.5, inside.sum())
        np.save(bench.folder / f"{name}.npy", np.column_stack([points[inside], weights]))
    columns = "columns = { x = 0, y = 1, z = 2, weight = 3 }"
    result = bench.run(
        f"""kind = "triplets"
        mode = "sqt"
        {keys}
        data = {{ file = "data.npy", {columns} }}
        randoms = {{ file = "randoms.npy", {columns}, split = 50 }}
        bins.s = {{ min = 10, max = 40, count = 6 }}
        bins.q = {{ min = 1, max = 3, count = 4 }}
        bins.theta = {{ min = 0, max = 180, count = 18 }}
        bins.xi_r = {{ min = 0, max = 160, count = 40 }}""",
        "cuda",
    )
    expect(abs(result["zeta"][-1, -1, 9]) < 0.01, "zeta is not 0 far beyond the clumps")
    entries = sum(result[f"counts/{term}"].sum() for term in ("DDD", "DDR", "DRR", "RRR"))
    galaxies = len(np.load(bench.folder / "data.npy"))
    return Figure(result.seconds, "s", f"{galaxies:,} galaxies, {entries:.2g} entries")


def multipoles_in_box(bench: Bench) -> Figure:
    top = 'kind = "multipoles"\nell_max = 10\nbox = 1000'
    bins = "r = { min = 10, max = 70, count = 12 }"
    result = bench.run(job(bench, clustered(1_000_000, 1000), top, bins), "cuda")
    shells = 4 * math.pi / 3 * np.diff(result["edges/r"] ** 3) * 1e-3
    excess = result["multipoles/DDD"][0, -1, -2] / (1e6 * shells[-1] * shells[-2]) - 1
    expect(abs(excess) < 0.01, f"the monopole is off by {excess:.2g} far beyond the clumps")
    return Figure(result.seconds, "s")


def against_treecorr(bench: Bench) -> Figure:
    import treecorr

    points = clustered(30_000, (30_000 / 0.003) ** (1 / 3))
    bins = 'r = { min = 1, max = 15, count = 10, scale = "log" }\n'
    bins += "u = { min = 0, max = 1, count = 10 }\nv = { min = 0, max = 1, count = 10 }"
    result = bench.run(job(bench, points, 'kind = "triplets"\nmode = "ruv"', bins), "cpu")

    def peer() -> Points:
        counter = treecorr.NNNCorrelation(
            bin_type="LogRUV", min_sep=1, max_sep=15, nbins=10, nubins=10, nvbins=10, bin_slop=0
        )
        x, y, z = points.T
        counter.process(treecorr.Catalog(x=x, y=y, z=z), num_threads=bench.threads)
        return np.asarray(counter.ntri[..., 10:] + counter.ntri[..., 9::-1])

    seconds, counts = bench.time_peer(peer)
    # TreeCorr keeps some lengths in float32, so a few triangles cross an edge.
    moved = np.abs(counts - result["counts/DDD"]).sum() / counts.sum()
    expect(moved < 1e-4, f"{moved:.2g} of the triangles differ from TreeCorr's")
    times = f"{result.seconds:.3g} s; TreeCorr {treecorr.__version__}: {seconds:.3g} s"
    return Figure(seconds / result.seconds, "×", times)


def against_corrfunc(bench: Bench) -> Figure:
    import Corrfunc.theory

    box = (1_000_000 / 0.003) ** (1 / 3)
    points = clustered(1_000_000, box)
    top = f'kind = "pairs"\nmode = "r"\nbox = {box}'
    result = bench.run(job(bench, points, top, "r = { min = 0, max = 50, count = 20 }"), "cpu")

    columns = np.ascontiguousarray(points.T)
    seconds, peer = bench.time_peer(
        lambda: Corrfunc.theory.DD(1, bench.threads, result["edges/r"], *columns, boxsize=box)
    )
    counts = peer["npairs"].astype(np.int64)
    counts[0] -= len(points)  # Corrfunc pairs each point with itself, and the others twice
    expect(np.array_equal(counts // 2, result["counts/DD"]), "the counts are not Corrfunc's")
    times = f"{result.seconds:.3g} s; Corrfunc {Corrfunc.__version__}: {seconds:.3g} s"
    return Figure(seconds / result.seconds, "×", times)


BENCHMARKS = [
    Benchmark(
        "T1", "Every triangle of 20,000 points, `sqt`", True, every_triangle_by_shape, 2e11, 6e11
    ),
    Benchmark("T2", "`sides` to 100 of 1M points in a box of 1000", True, sides_in_box, 4, 1),
    Benchmark(
        "T3",
        "Every triangle of 100,000 points, `sides`",
        True,
        partial(every_triangle_by_sides, 100_000, "cuda"),
        2.5,
    ),
    Benchmark("P1", "Pairs to 50 of 10M points in a box of 1000", True, pairs_in_box, 0.5, 0.15),
    Benchmark("C1", "`ruv` of 30,000 points, against TreeCorr", False, against_treecorr, 30, 100),
    Benchmark("C2", "Pairs of 1M points, against Corrfunc", False, against_corrfunc, 1, 2),
]
BENCHMARKS += [
    Benchmark("survey", "`sqt` with weights and 50 × randoms", True, partial(weighted_survey, "")),
    Benchmark(
        "survey-errors",
        "The same with 50 jackknife regions",
        True,
        partial(weighted_survey, "jackknife = 50"),
    ),
    Benchmark(
        "multipoles", "ℓ to 10, r to 70, 1M points in a box of 1000", True, multipoles_in_box
    ),
]
BENCHMARKS += [
    Benchmark(
        f"all-{count}-{name}",
        f"Every triangle of {count:,} points, `sides`",
        name == "gpu",
        measure,
    )
    for count in (1000, 5000, 10_000, 50_000, 1_000_000)
    for name, measure in (
        ("gpu", partial(every_triangle_by_sides, count, "cuda")),
        ("cpu", partial(every_triangle_by_sides, count, "cpu")),
        ("slop", partial(every_triangle_with_slop, count)),
    )
]
