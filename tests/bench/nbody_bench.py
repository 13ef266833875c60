"""Gravity."""

import h5py
import numpy as np
from harness import Bench, Benchmark, Figure, Result, expect

GADGET_SECONDS = 136  # GADGET-4 on the small box, on one EPYC core; it is not run here


def universe(side: int, box: float, extra: str) -> str:
    return f"""kind = "nbody"
cosmology = {{ omega_m = 0.31, h = 0.677, omega_b = 0.049, n_s = 0.965, sigma8 = 0.81 }}
initial = {{ box = {box}, particles_per_side = {side}, redshift = 49, seed = 1 }}
output.redshifts = [0]
{extra}
"""


def checked(result: Result) -> str:
    error, drift = result["accuracy/force_error"], result["accuracy/energy_drift"][-1]
    expect(error < 0.005, f"the force error is {error:.2%}")
    expect(abs(drift) < 0.01, f"the energy drift is {drift:.2%}")
    substeps = result.attributes["substeps"]
    return f"{substeps} substeps; force error {error:.2%}, energy drift {drift:.2%}"


def forces_today(bench: Bench) -> Figure:
    side = 256
    bench.run(universe(side, 250, "output.snapshots = true"), "cuda", repeats=1)
    job = 'kind = "forces"\nsnapshot = "result.h5.snapshot_000.hdf5"\nevery = 1024\n'
    high = bench.run(job + 'gravity.accuracy = "high"', "cuda", repeats=1)["acceleration"]
    result = bench.run(job, "cuda")
    error = (((result["acceleration"] - high) ** 2).sum() / (high**2).sum()) ** 0.5
    expect(error < 0.005, f"the forces are {error:.2%} from those at high accuracy")
    return Figure(
        side**3 / result.seconds, "/s", f"{result.seconds * 1e3:.0f} ms; error {error:.2%}"
    )


def large_box(bench: Bench) -> Figure:
    result = bench.run(universe(256, 250, ""), "cuda")
    return Figure(result.seconds, "s", checked(result))


def small_box(bench: Bench) -> Figure:
    result = bench.run(universe(32, 50, "gravity.softening = 0.05"), "cpu", threads=1)
    detail = (
        f"{result.seconds:.1f} s against GADGET-4's stated {GADGET_SECONDS} s; {checked(result)}"
    )
    return Figure(GADGET_SECONDS / result.seconds, "×", detail)


def pair_kernel(bench: Bench) -> Figure:
    """All particles lie within one cutoff and no node is accepted, so every pair is summed."""
    count, flops_per_pair = 50_000, 41
    with h5py.File(bench.folder / "clump.hdf5", "w") as file:
        file.create_group("Header").attrs.update(BoxSize=100.0, Time=1.0, MassTable=[0, 1.0])
        file["PartType1/Coordinates"] = np.random.default_rng(1).random((count, 3))
        file["PartType1/ParticleIDs"] = np.arange(count)
    job = """kind = "forces"
snapshot = "clump.hdf5"
length_unit = "Mpc/h"
gravity = { softening = 0, mesh = 16, opening_angle = 0, group_size = 1024 }
"""
    result = bench.run(job, "cpu", threads=1)
    pull = result["acceleration"]
    expect(np.abs(pull.sum(axis=0)).max() < 1e-5 * np.abs(pull).sum(), "momentum is not kept")
    rate = count**2 / result.seconds
    return Figure(rate, "/s", f"{rate * flops_per_pair / 1e9:.1f} Gflop/s")


BENCHMARKS = [
    Benchmark("N1", "`forces` on 256³ clustered particles", True, forces_today, 1e8, 5e8),
    Benchmark("N2", "`nbody`, 256³ particles in 250 Mpc/h, z = 49 to 0", True, large_box, 120, 20),
    Benchmark("C5", "`nbody`, 32³ particles in 50 Mpc/h, one thread", False, small_box, 8, 30),
    Benchmark("C5K", "short-range pairs, one thread", False, pair_kernel),
]
