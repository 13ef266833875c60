"""One simulation on ever more MPI ranks."""

import os
from dataclasses import replace

from harness import Bench, Benchmark, Figure
from nbody_bench import checked, universe


def strong_scaling(bench: Bench) -> Figure:
    """From 1 to `--threads` ranks, one to a core. TRIGON_SIDE sets the particles a side."""
    side = int(os.environ.get("TRIGON_SIDE", "48"))
    job = universe(side, side * 250 / 128, "")
    counts = [2**power for power in range(bench.threads.bit_length())]
    notes, rates = [], []
    for ranks in counts:
        result = replace(bench, ranks=ranks).run(job, "cpu", repeats=1, threads=1)
        checked(result)
        rates.append(result.seconds / result.attributes["substeps"] / side**3)
        notes.append(f"{ranks}: {rates[-1]:.2g} ({result.seconds:.1f} s)")
    bench.hardware = str(result.attributes["hardware"])
    detail = f"{side}³; seconds a substep a particle by ranks: {', '.join(notes)}"
    return Figure(rates[0] / rates[-1], "×", detail)


BENCHMARKS = [
    Benchmark("M1", "`nbody`, z = 49 to 0: speed-up on all cores as ranks", False, strong_scaling),
]
