"""Track seeding."""

from functools import partial

import numpy as np
from harness import Bench, Benchmark, Figure, expect

EVENTS = 700
JOB = f'kind = "seeding"\noutput = "summary"\n[generate]\nevents = {EVENTS}\n'


def events_per_second(device: str, bench: Bench) -> Figure:
    """The generator's time is no part of `compute_seconds`."""
    on_cpu = bench.run(JOB, "cpu", repeats=1) if device == "cuda" else None
    result = bench.run(JOB, device)
    expect(result["efficiency"] > 0.998, f"the efficiency is {result['efficiency']}")
    expect(abs(result["fake_rate"] - 0.088) < 0.01, f"the fake rate is {result['fake_rate']}")
    if on_cpu:
        for name in ("n_doublets", "n_links", "n_quadruplets", "n_found", "n_fake"):
            expect(np.array_equal(result[name], on_cpu[name]), f"{name} differs from the CPU's")
    detail = f"{1000 * result.seconds:.3g} ms; {result['mean_hits']:,.0f} hits an event"
    return Figure(EVENTS / result.seconds, "/s", detail)


BENCHMARKS = [
    Benchmark(
        "S1",
        "`seeding`, summary, 700 events at pile-up 35",
        True,
        partial(events_per_second, "cuda"),
        5_000,
        50_000,
    ),
    Benchmark("S1-cpu", "S1 on the CPU", False, partial(events_per_second, "cpu")),
]
