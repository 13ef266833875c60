"""Reading text tables."""

import numpy as np
from harness import Bench, Benchmark, Figure, expect

JOB = """kind = "pairs"
mode = "r"
bins.r = {{ min = 1.0, max = 101.0, count = 10 }}
data = {{ file = "{}", cuts = [{{ column = 0, max = 0.1 }}] }}
"""


def read_text(bench: Bench) -> Figure:
    """Times whole runs, with the checksum, whose cut leaves about a thousand rows to count."""
    block = np.random.default_rng(1).integers(10**9, size=(100_000, 3)) / 10**6
    text = "".join(f"{x:.6f},{y:.6f},{z:.6f}\n" for x, y, z in block.tolist())
    table = bench.folder / "table.csv"
    table.write_text("x,y,z\n" + 100 * text)
    np.save(bench.folder / "kept.npy", np.tile(block[block[:, 0] < 0.1], (100, 1)))
    expected = bench.run(JOB.format("kept.npy"), "cpu", repeats=1)["counts/DD"]
    seconds, result = bench.time_peer(lambda: bench.run(JOB.format(table.name), "cpu", repeats=1))
    expect(expected.any() and (result["counts/DD"] == expected).all(), "the rows were misread")
    size = table.stat().st_size
    return Figure(size / seconds, "/s", f"bytes; {size / 1e6:.0f} MB in {seconds:.2f} s")


BENCHMARKS = [Benchmark("R1", "Read 10 million rows of CSV", False, read_text, 2e8)]
