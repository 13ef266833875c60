"""What all benchmarks share: running the engine, timing a peer, and one row of the table."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py


@dataclass(frozen=True)
class Result:
    """The datasets and root attributes of a run, with the median of its repeats' times."""

    seconds: float
    datasets: dict[str, Any]
    attributes: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.datasets[name]


@dataclass
class Bench:
    engine: Path
    folder: Path  # scratch space for inputs and results
    threads: int  # of the CPU benchmarks and their peers
    repeats: int
    hardware: str = ""  # of the latest run
    ranks: int = 1  # more are started by the command in $MPIRUN

    def run(self, job: str, device: str, *, repeats: int = 0, threads: int = 0) -> Result:
        """Run a job whose paths are relative to `folder`. GPU jobs get all the CPU's cores."""
        job_file, result = self.folder / "job.toml", self.folder / "result.h5"
        job_file.write_text(job)
        command = [str(self.engine), "run", str(job_file), "-o", str(result), "--device", device]
        if threads or device == "cpu":
            command += ["--threads", str(threads or self.threads)]
        if self.ranks > 1:
            launcher = os.environ.get("MPIRUN", "mpirun --bind-to none").split()
            command = [*launcher, "-np", str(self.ranks), *command]
        times = []
        for _ in range(repeats or self.repeats):
            for kept in self.folder.glob("randoms-*.counts"):
                kept.unlink()
            finished = subprocess.run(command, capture_output=True, text=True, check=False)
            expect(finished.returncode == 0, finished.stderr.strip())
            with h5py.File(result) as file:
                times.append(float(file.attrs["compute_seconds"]))
        with h5py.File(result) as file:
            names: list[str] = []
            file.visit(names.append)
            datasets = {n: file[n][()] for n in names if isinstance(file[n], h5py.Dataset)}
            self.hardware = str(file.attrs["hardware"])
            return Result(statistics.median(times), datasets, dict(file.attrs))

    def time_peer(self, work: Callable[[], Any]) -> tuple[float, Any]:
        """The median time of `work`, and what it returns."""
        times = []
        for _ in range(self.repeats):
            start = time.perf_counter()
            answer = work()
            times.append(time.perf_counter() - start)
        return statistics.median(times), answer


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str  # "s" is better when lower; "/s" and "×" when higher
    detail: str = ""  # the peer and its time, or whatever else explains the figure


@dataclass(frozen=True)
class Benchmark:
    name: str
    workload: str
    needs_gpu: bool
    measure: Callable[[Bench], Figure]  # raises BenchmarkError if the answer is wrong
    must: float | None = None  # without a target, a benchmark runs only when it is named
    goal: float | None = None


class BenchmarkError(Exception):
    pass


def expect(condition: object, failure: str) -> None:
    if not condition:
        raise BenchmarkError(failure)
