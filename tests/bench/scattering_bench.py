"""Form factors and GISAXS frames."""

import itertools
import math
import statistics
import time
from functools import partial
from typing import Any

import numpy as np
from harness import Bench, Benchmark, Figure, expect
from numpy.typing import NDArray
from worker import Worker

Numbers = NDArray[Any]

BALL = 'shape = { type = "mesh", file = "ball.stl" }'
SILICON, GOLD = (4.889e-6, 7.788e-8), (2.968e-5, 2.249e-6)
PILATUS = 'type = "flat"\npreset = "pilatus_1m"\ndistance_mm = 2200\nbeam_center = [960, 490]'


def icosahedron() -> Numbers:
    """Corners [triangle, corner, axis], anticlockwise from outside."""
    golden = (1 + math.sqrt(5)) / 2
    signs = itertools.product((-1, 1), (-golden, golden), range(3))
    vertices = [np.roll([0, a, b], shift) for a, b, shift in signs]
    triples = np.array(list(itertools.combinations(vertices, 3)))
    sides = np.linalg.norm(triples - np.roll(triples, 1, axis=1), axis=2)
    faces = triples[np.all(sides < 2.1, axis=1)]
    return np.where(np.linalg.det(faces)[:, None, None] > 0, faces, faces[:, ::-1])


def write_ball(bench: Bench, levels: int) -> Numbers:
    """An icosphere of radius 25 nm, scaled by (1, 0.8, 0.6) and turned off its axes."""
    corners = icosahedron()
    for _ in range(levels):
        a, b, c = corners.transpose(1, 0, 2)
        ab, bc, ca = a + b, b + c, c + a
        quarters = [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]
        corners = np.concatenate([np.stack(quarter, axis=1) for quarter in quarters])
        corners /= np.linalg.norm(corners, axis=2, keepdims=True)
    turn = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3
    records = np.zeros(len(corners), [("normal", "3f4"), ("corners", "(3,3)f4"), ("spare", "u2")])
    records["corners"] = (corners * [25, 20, 15]) @ turn.T
    header = bytes(80) + len(records).to_bytes(4, "little")
    (bench.folder / "ball.stl").write_bytes(header + records.tobytes())
    return records["corners"].astype(np.float64)


def plain_form_factor(corners: Numbers, q: Numbers, method: str) -> complex:
    """The exact integral is by Gauss-Legendre quadrature over each triangle."""
    a, b, c = corners.transpose(1, 0, 2)
    flux = np.cross(b - a, c - a) @ q / 2
    mean = np.exp(1j * (a + b + c) @ q / 3)
    if method == "exact":
        nodes, weights = np.polynomial.legendre.leggauss(6)
        rule = list(zip((nodes + 1) / 2, weights / 2, strict=True))
        mean = sum(
            2 * u * du * dv * np.exp(1j * (a + u * (b - a) + u * v * (c - b)) @ q)
            for (u, du), (v, dv) in itertools.product(rule, rule)
        )
    return complex(-1j * np.sum(flux * mean) / (q @ q))


def grid_job(method: str, side: int, loss: float, evaluation: str) -> str:
    axes = zip(("qx", "qy", "qz"), (2, side, side), strict=True)
    grid = "".join(f"{name} = {{ min = -2, max = 2, count = {n} }}\n" for name, n in axes)
    keys = f'kind = "formfactor"\nmethod = "{method}"\nevaluation = "{evaluation}"'
    return f"{keys}\n{BALL}\n[grid]\n{grid}qz_imag = {loss}"


def form_factor_grid(
    method: str,
    side: int,
    loss: float,
    bench: Bench,
    evaluation: str = "auto",
    device: str = "cuda",
) -> Figure:
    corners = write_ball(bench, 6)
    result = bench.run(grid_job(method, side, loss, evaluation), device)
    for z, y, x in np.random.default_rng(1).integers((side, side, 2), size=(12, 3)):
        q = np.array([result["qx"][x], result["qy"][y], result["qz"][z] + 1j * loss])
        expected = plain_form_factor(corners, q, method)
        error = abs(complex(*result["form_factor"][z, y, x]) - expected)
        expect(error < 1e-4 * abs(expected) + 1e-7 * result["volume"], f"F({q}) is off by {error}")
    detail = f"{result.seconds:.3g} s, {result.attributes['evaluation']}"
    return Figure(len(corners) * 2 * side**2 / result.seconds, "/s", detail)


def gold_on_silicon(particle: str, detector: str, alpha_i: float = 0.2, top: str = "") -> str:
    return f"""kind = "gisaxs"
{top}
beam = {{ wavelength = 0.124, alpha_i = {alpha_i} }}
materials.si = {{ delta = {SILICON[0]}, beta = {SILICON[1]} }}
materials.au = {{ delta = {GOLD[0]}, beta = {GOLD[1]} }}
substrate.material = "si"
[[layout]]
density = 1e-4
[[layout.particle]]
material = "au"
{particle}
[detector]
{detector}
"""


def expect_same_frame(found: Numbers, expected: Numbers, source: str) -> None:
    allowed = 1e-3 * expected + 1e-9 * np.nanmax(expected)
    error = np.nanmax(np.abs(found - expected) / allowed)
    expect(error < 1, f"the frame differs from {source} by {error:.2g} times the tolerance")


def slider_to_frame(levels: int, device: str, bench: Bench) -> Figure:
    """From request to frame in a warm worker, with a new αi or rotation each time."""
    write_ball(bench, levels)

    def job(step: int, detector: str = PILATUS, top: str = "") -> str:
        particle = f"{BALL}\nposition = [0, 0, 26]\nrotation = [0, 0, {step // 2}]"
        return gold_on_silicon(particle, detector, 0.2 + 0.001 * ((step + 1) // 2), top)

    times = []
    with Worker(bench, device) as worker:
        for step in range(2 * bench.repeats + 2):
            start = time.perf_counter()
            frame = worker.preview(job(step))
            times.append(time.perf_counter() - start)
    # A detector of every 15th pixel, each at the centre of its 15 × 15 block.
    sparse = 'type = "flat"\nshape = [69, 65]\npixel_size_mm = 2.58\ndistance_mm = 2200\n'
    sparse += f"beam_center = [{960 / 15}, {490 / 15}]"
    direct = bench.run(job(step, sparse, 'evaluation = "direct"'), device, repeats=1)
    expect_same_frame(
        frame["intensity"][7:1035:15, 7:975:15], direct["intensity"], "the direct sum"
    )
    detail = f"{frame['evaluation']}, sampled error {frame['sampled_error']:.1g}"
    return Figure(statistics.median(times[1:]), "s", detail)


def against_bornagain(bench: Bench) -> Figure:
    import bornagain as ba

    rows, columns, reach = 1043, 981, 2.2
    shape = 'shape = { type = "pyramid", length = 20, width = 20, height = 8, angle = 54.73 }'

    def edges(low: float, high: float, count: int) -> list[float]:
        """BornAgain spaces its pixels evenly in the tangents of the angles."""
        return [math.degrees(math.atan(math.radians(x))) for x in np.linspace(low, high, count + 1)]

    detector = f'type = "angles"\nalpha_f.edges = {edges(0, 2 * reach, rows)}\n'
    detector += f"phi_f.edges = {edges(-reach, reach, columns)}"
    result = bench.run(gold_on_silicon(f"{shape}\nrotation = [0, 0, 20]", detector), "cpu")

    def peer() -> Numbers:
        grey = (0.5, 0.5, 0.5)
        gold = ba.RefractiveMaterial("gold", grey, *GOLD)
        particle = ba.Particle(gold, ba.Pyramid4(20, 8, 54.73 * ba.deg))
        particle.rotate(ba.RotationZ(20 * ba.deg))
        vacuum = ba.Layer(ba.Vacuum())
        vacuum.deposit2D(ba.Dilute2D(1e-4, particle))
        sample = ba.Sample()
        sample.addLayer(vacuum)
        sample.addLayer(ba.Layer(ba.RefractiveMaterial("silicon", grey, *SILICON)))
        angle = reach * ba.deg
        pixels = ba.SphericalDetector(columns, -angle, angle, rows, 0, 2 * angle)
        simulation = ba.ScatteringSimulation(ba.Beam(1, 0.124, 0.2 * ba.deg), sample, pixels)
        simulation.options().setNumberOfThreads(bench.threads)
        simulation.options().setUseAvgMaterials(False)
        return np.asarray(simulation.simulate().intensities())

    seconds, counts = bench.time_peer(peer)
    expect_same_frame(result["counts"], counts, "BornAgain's")
    times = f"{result.seconds:.3g} s; BornAgain {ba.version_str}: {seconds:.3g} s"
    return Figure(seconds / result.seconds, "×", times)


BENCHMARKS = [
    Benchmark(
        "F1",
        "`centroid`, 81,920 triangles × 8M complex q",
        True,
        partial(form_factor_grid, "centroid", 2000, 0.01),
        1e12,
        2e13,
    ),
    Benchmark(
        "F2",
        "`exact`, 81,920 triangles × 2M real q",
        True,
        partial(form_factor_grid, "exact", 1000, 0),
        2e11,
        2e12,
    ),
    Benchmark(
        "F1-direct",
        "F1 with every term summed",
        True,
        partial(form_factor_grid, "centroid", 2000, 0.01, evaluation="direct"),
    ),
    Benchmark(
        "F2-direct",
        "F2 with every term summed",
        True,
        partial(form_factor_grid, "exact", 1000, 0, evaluation="direct"),
    ),
    Benchmark(
        "F2-cpu", "F2 on the CPU", False, partial(form_factor_grid, "exact", 1000, 0, device="cpu")
    ),
    Benchmark(
        "G1",
        "Pilatus 1M frame of 81,920 triangles, slider to frame",
        True,
        partial(slider_to_frame, 6, "cuda"),
        0.05,
        0.008,
    ),
    Benchmark(
        "C3", "1043 × 981 pixels of a pyramid, against BornAgain", False, against_bornagain, 20, 100
    ),
    Benchmark(
        "C4",
        "Pilatus 1M frame of 5,120 triangles, slider to frame",
        False,
        partial(slider_to_frame, 4, "cpu"),
        0.6,
        0.1,
    ),
]
