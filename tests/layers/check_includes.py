"""Hold every #include against the direction of dependencies in docs/architecture.md.

The targets refuse a call against that direction when they are linked. But all of them share one
include root, so a header of inline code would pass unnoticed.
"""

import functools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENGINE = ROOT / "engine"
SUFFIXES = {".cpp", ".hpp", ".cu", ".cuh"}
INCLUDE = re.compile(r'^#include ["<](.+)[">]', re.MULTILINE)
MODEL_SOURCES = re.compile(r"trigon_library\(\w+_model\s+SOURCES([^)]*?)PUBLIC")

BELOW_SUBJECTS = {
    "core": set(),
    "device": {"core"},
    "io": {"core"},
    "parallel": {"core"},
    "spatial": {"core", "device"},
    "binning": {"core", "device"},
}
SUBJECTS = {path.name for path in ENGINE.iterdir() if path.is_dir()} - {"cli", *BELOW_SUBJECTS}
MAY_USE = {
    **BELOW_SUBJECTS,
    **{subject: set(BELOW_SUBJECTS) for subject in SUBJECTS},
    "cli": {*BELOW_SUBJECTS, *SUBJECTS},
    "views": {"core"},
    "app": {"core", "io", "views", *SUBJECTS},
}
WINDOW_LIBRARY = re.compile(r"Q[A-Zt]|vtk")
SOLVER_LIBRARY = re.compile(r"cuda|cub/|thrust/|hwy/|mpi\.h|fftw")


def folder_of(file: Path) -> str:
    return file.relative_to(ENGINE if file.is_relative_to(ENGINE) else ROOT).parts[0]


@functools.cache
def includes_of(file: Path) -> dict[str, Path | None]:
    """Each included name, with its file if that is the project's."""
    return {
        name: next((root / name for root in (ENGINE, ROOT) if (root / name).is_file()), None)
        for name in INCLUDE.findall(file.read_text())
    }


@functools.cache
def model_sources() -> set[Path]:
    return {
        ENGINE / subject / name
        for subject in SUBJECTS
        for names in MODEL_SOURCES.findall((ENGINE / subject / "CMakeLists.txt").read_text())
        for name in names.split()
    }


def is_for_solvers(header: Path) -> bool:
    if folder_of(header) not in SUBJECTS:
        return folder_of(header) not in {"app", "views", "core", "io"}
    sources = (header.with_suffix(suffix) for suffix in (".cpp", ".cu"))
    return any(source.exists() and source not in model_sources() for source in sources)


def wrong_directions(files: list[Path]) -> Iterator[tuple[Path, str]]:
    for file in files:
        folder = folder_of(file)
        for name, header in includes_of(file).items():
            if header and folder_of(header) not in {folder, *MAY_USE[folder]}:
                yield file, f"{folder} may not use {name}"
            elif file.is_relative_to(ENGINE) and WINDOW_LIBRARY.match(name):
                yield file, f"the engine may not use {name}"


def solvers_in_the_window(files: list[Path]) -> Iterator[tuple[Path, str]]:
    """Follows the includes of the window and of the models to their ends."""
    reached = [file for file in files if not file.is_relative_to(ENGINE)] + sorted(model_sources())
    for file in reached:
        for name, header in includes_of(file).items():
            if is_for_solvers(header) if header else SOLVER_LIBRARY.match(name):
                yield file, f"{name} is for solvers, and this file is part of the window or a model"
            elif header and header not in reached:
                reached.append(header)


def main() -> int:
    folders = (ENGINE, ROOT / "views", ROOT / "app")
    files = sorted(f for folder in folders for f in folder.rglob("*") if f.suffix in SUFFIXES)
    faults = [*wrong_directions(files), *solvers_in_the_window(files)]
    for file, fault in faults:
        print(f"{file.relative_to(ROOT)}: {fault}")
    print(f"{len(files)} files, {len(model_sources())} of them in models: {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
