"""Run clang-format and clang-tidy on the C++ and CUDA sources, ruff and mypy on the Python ones.

clang-tidy's clean verdicts are kept, keyed by a file's content, its project headers and its flags.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
LINT_ENVIRONMENT = Path(sys.prefix)
ENVIRONMENT = Path(os.environ["TRIGON_ENV"])
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def project_files() -> list[Path]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    return sorted({ROOT / name for name in names if (ROOT / name).is_file()})


@functools.cache
def direct_includes(file: Path) -> list[Path]:
    folders = (file.parent, ROOT, ROOT / "engine", ROOT / "tests")
    named = (folder / name for name in INCLUDE.findall(file.read_text()) for folder in folders)
    return [header for header in named if header.is_file()]


def with_includes(file: Path) -> list[Path]:
    found = [file]
    for each in found:
        found += [header for header in direct_includes(each) if header not in found]
    return found


def clang_flags(entry: dict[str, str]) -> list[str]:
    """The compiler's own flags; for a file that nvcc compiles, what clang needs to parse it."""
    words = shlex.split(entry["command"])
    if not entry["file"].endswith(".cu"):
        return words[1 : words.index("-o")]
    flags = ["-std=c++20", "-xcuda", "--cuda-host-only", "--cuda-gpu-arch=sm_90", "-nocudalib"]
    flags += [f"--cuda-path={ENVIRONMENT}/targets/x86_64-linux", "-Wno-unknown-cuda-version"]
    flags += ["-isystem", f"{LINT_ENVIRONMENT}/targets/x86_64-linux/include"]
    for before, word in zip(["", *words], words, strict=False):
        if word.startswith(("-D", "-I", "-isystem")) or before == "-isystem":
            flags.append(word)
    return flags


def tidy(entry: dict[str, str], cache: Path) -> bool:
    file = Path(entry["file"])
    flags = clang_flags(entry)
    digest = hashlib.sha256(str(flags).replace(str(ROOT), "").encode())
    for each in [ROOT / ".clang-tidy", *with_includes(file)]:
        digest.update(each.read_bytes())
    verdict = cache / digest.hexdigest()
    if verdict.exists():
        return True
    command = ["clang-tidy", "--quiet", str(file), "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode == 0:
        verdict.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def tidy_all(sources: list[Path], cache: Path) -> bool:
    cache.mkdir(parents=True, exist_ok=True)
    database = json.loads((BUILD / "compile_commands.json").read_text())
    entries = {entry["file"]: entry for entry in database if Path(entry["file"]) in sources}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(lambda entry: tidy(entry, cache), entries.values())))


def passes(tool: str, options: list[str], files: list[Path]) -> bool:
    command = [tool, *options, *map(str, files)]
    return not files or subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: all)")
    parser.add_argument("--fix", action="store_true", help="only reformat, in place")
    parser.add_argument("--cache", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()

    wanted = [path.resolve() for path in options.paths] or [ROOT]
    files = [file for file in project_files() if any(map(file.is_relative_to, wanted))]
    cpp = [file for file in files if file.suffix in (".cpp", ".hpp", ".cu", ".cuh")]
    python = [file for file in files if file.suffix == ".py"]
    if options.fix:
        return int(not (passes("clang-format", ["-i"], cpp) and passes("ruff", ["format"], python)))

    verdicts = {
        "clang-format": passes("clang-format", ["--dry-run", "--Werror"], cpp),
        "ruff format": passes("ruff", ["format", "--check", "--quiet"], python),
        "ruff": passes("ruff", ["check", "--quiet"], python),
        "mypy": passes("mypy", ["--strict", "--ignore-missing-imports"], python),
        "clang-tidy": tidy_all(cpp, options.cache),
    }
    failed = [tool for tool, clean in verdicts.items() if not clean]
    print(f"Lint failed: {', '.join(failed)}" if failed else f"{len(cpp + python)} files are clean")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
