"""The direct form factor kernels: their speed in each launch shape, and for each watt."""

import os
import subprocess
from unittest import mock

from harness import Bench, Benchmark, Figure, expect
from scattering_bench import grid_job, write_ball

THREADS, ITEMS = (64, 128, 256, 512), (1, 2, 4)
SHADES = "░▒▓█"
FLOPS_PER_CENTROID_TERM = 16  # two complex multiply-adds


def query(field: str) -> list[str]:
    return ["nvidia-smi", "--id=0", f"--query-gpu={field}", "--format=csv,noheader,nounits"]


def heat_map(bench: Bench) -> Figure:
    """Each shape is forced on the tuner by a cache that remembers it as the best."""
    side = 500
    terms = len(write_ball(bench, 6)) * 2 * side**2
    name = subprocess.check_output(query("name"), text=True).strip()
    findings = bench.folder / "tuning" / f"{name.replace(' ', '-').replace('/', '-')}.txt"
    findings.parent.mkdir()
    rates = {}
    with mock.patch.dict(os.environ, TRIGON_CACHE=str(bench.folder)):
        for threads in THREADS:
            for items in ITEMS:
                finding = f"{threads} {items} 0 facet sum 0 real\n"
                findings.write_text(finding)
                result = bench.run(grid_job("exact", side, 0, "direct"), "cuda")
                real = [line for line in findings.read_text().splitlines() if "sum 0 real" in line]
                expect(real == [finding.strip()], f"the tuner has no shape {threads} × {items}")
                expect(len(list(findings.parent.iterdir())) == 1, "the tuner read another file")
                rates[threads, items] = terms / result.seconds
    low, high = min(rates.values()), max(rates.values())

    def cell(rate: float) -> str:
        return f"{SHADES[round((len(SHADES) - 1) * (rate - low) / (high - low))]} {rate / 1e11:.1f}"

    rows = [f"{t} threads: " + " ".join(cell(rates[t, i]) for i in ITEMS) for t in THREADS]
    legend = f"1e11 terms/s with {', '.join(map(str, ITEMS))} q for each thread"
    return Figure(high, "/s", "<br>".join([legend, *rows]))


def flops_per_watt(bench: Bench) -> Figure:
    """The sum lasts for seconds, since `power.draw` is the mean over the last one."""
    side = 2800
    terms = len(write_ball(bench, 7)) * 2 * side**2
    meter = subprocess.Popen([*query("power.draw"), "-lms", "100"], stdout=subprocess.PIPE)
    try:
        result = bench.run(grid_job("centroid", side, 0.01, "direct"), "cuda")
    finally:
        meter.terminate()
    readings = [float(word) for word in meter.communicate()[0].split() if word[:1].isdigit()]
    expect(readings, "nvidia-smi reports no power for this GPU")
    flops = FLOPS_PER_CENTROID_TERM * terms / result.seconds
    detail = f"{flops:.3g} flop/s for {result.seconds:.2g} s, at up to {max(readings):.0f} W"
    return Figure(flops / max(readings) / 1e9, " Gflop/s per W", detail)


BENCHMARKS = [
    Benchmark("F-shapes", "`exact`, direct, in each of the tuner's launch shapes", True, heat_map),
    Benchmark("F-power", "`centroid`, direct, 327,680 triangles × 16M q", True, flops_per_watt),
]
