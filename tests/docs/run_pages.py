"""Run the commands and the Python snippets of the manual, each page in a fresh folder.

CONTRIBUTING.md says how a page marks what it needs.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SKIP_STATUS = 77
PATIENCE_SECONDS = 300
PIECE = re.compile(
    r"^ *<!-- test:(?P<hidden>.*?)-->"
    r"|^(?P<excuse> *<!-- not run: [^\n]*-->\s*?)?"
    r"^ *```(?P<language>\w*)\n(?P<body>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
FILE_NAME = re.compile(r"# ([\w.-]+\.toml)\b")
SHELL = ("bash", "-euo", "pipefail", "-c")


@dataclass(frozen=True)
class Step:
    line: int
    command: tuple[str, ...]


def steps_of(text: str) -> Iterator[Step]:
    for piece in PIECE.finditer(text):
        line = text.count("\n", 0, piece.start()) + 1
        body = textwrap.dedent(piece["hidden"] or piece["body"])
        if piece["excuse"]:
            continue
        if piece["hidden"] or piece["language"] in ("sh", "bash"):
            yield Step(line, (*SHELL, body))
        elif piece["language"] == "python":
            yield Step(line, (sys.executable, "-c", body))
        elif piece["language"] == "toml" and (name := FILE_NAME.match(body)):
            yield Step(line, (*SHELL, 'printf %s "$1" >"$0"', name[1], body))


def furnish(folder: Path, programs: Path) -> dict[str, str]:
    """Makes the folder look like a built checkout. Returns the environment of its commands."""
    shutil.copytree(ROOT / "resources" / "examples", folder / "resources" / "examples")
    (folder / "build").mkdir()
    (folder / "build" / "bin").symlink_to(HERE / "bin")
    (folder / "run").symlink_to(HERE / "bin" / "run")
    private = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    return {
        "XAUTHORITY": str(Path.home() / ".Xauthority"),
        **os.environ,
        **dict.fromkeys(private, str(folder)),
        "PATH": f"{HERE / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "TRIGON_PAGE": str(folder),
        "TRIGON_PROGRAMS": str(programs),
        "TRIGON_SOURCE": str(ROOT),
        "MPLBACKEND": "agg",
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        "OMPI_MCA_btl": "self,sm",
        "OMPI_MCA_pml": "ob1",
        "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    }


def execute(step: Step, folder: Path, variables: dict[str, str]) -> tuple[int, str]:
    with subprocess.Popen(
        step.command,
        cwd=folder,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=PATIENCE_SECONDS)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return 1, f"It did not end within {PATIENCE_SECONDS} s."
    return process.returncode, output


def run_page(page: Path, programs: Path) -> int:
    """The status of the first step that fails, or 0."""
    steps = list(steps_of(page.read_text()))
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as name:
        variables = furnish(Path(name), programs)
        for step in steps:
            status, output = execute(step, Path(name), variables)
            if status != 0:
                verdict = "SKIP" if status == SKIP_STATUS else "FAIL"
                print(f"{verdict} {page}:{step.line}\n{step.command[-1]}\n{output[-3000:]}")
                return status
    print(f"PASS {page.name}: {len(steps)} steps in {time.monotonic() - start:.0f} s", flush=True)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="Markdown files (default: all)")
    parser.add_argument("--programs", type=Path, default=ROOT / "build" / "bin")
    options = parser.parse_args()
    pages = options.pages or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    statuses = {run_page(page, options.programs.resolve()) for page in pages}
    return 1 if statuses - {0, SKIP_STATUS} else max(statuses)


if __name__ == "__main__":
    sys.exit(main())
