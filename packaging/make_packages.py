"""Turn a finished build into a conda package and two archives that need nothing but Linux."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ENVIRONMENT = Path(sys.prefix).resolve()

# What is started or loaded by name, so that `ldd` cannot find it.
ENGINE_EXTRAS = (
    "bin/mpirun",
    "bin/prte",
    "bin/prted",
    "bin/prterun",
    "etc/openmpi-mca-params.conf",
    "etc/prte*",
    "lib/pmix/*.so",
    "lib/python3.*/site-packages/hdf5plugin/plugins/*.so",
    "share/openmpi/help-*",
    "share/pmix/help-*",
    "share/prte/help-*",
)
APP_EXTRAS = tuple(
    f"lib/qt6/plugins/{pattern}.so"
    for pattern in (
        "iconengines/*",
        "imageformats/libqjpeg",
        "imageformats/libqsvg",
        "platforminputcontexts/*",
        "platforms/libqoffscreen",
        "platforms/libqwayland",
        "platforms/libqxcb",
        "wayland-*/*",
        "xcbglintegrations/*",
    )
)


@dataclass(frozen=True)
class Archive:
    name: str
    components: tuple[str, ...]
    extras: tuple[str, ...]


ARCHIVES = {
    "engine": Archive("trigon-engine", ("engine",), ENGINE_EXTRAS),
    "app": Archive("trigon", ("engine", "app"), ENGINE_EXTRAS + APP_EXTRAS),
}


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def installed_packages() -> list[dict[str, Any]]:
    return [json.loads(file.read_text()) for file in sorted(ENVIRONMENT.glob("conda-meta/*.json"))]


def install(build: Path, components: tuple[str, ...], prefix: Path) -> None:
    for component in components:
        output_of("cmake", "--install", build, "--component", component, "--prefix", prefix)


def libraries_of(file: Path) -> set[Path]:
    """Those of the environment that the file loads, directly or not. The rest are the system's."""
    with file.open("rb") as content:
        if content.read(4) != b"\x7fELF":
            return set()
    listing = output_of("ldd", file)
    if "not found" in listing:
        raise SystemExit(f"{file} lacks libraries:\n{listing}")
    paths = (Path(name) for name in re.findall(r"=> (.+) \(0x", listing))
    found = (path.parent.resolve() / path.name for path in paths)
    return {path for path in found if path.is_relative_to(ENVIRONMENT)}


def borrowed_files(programs: list[Path], patterns: tuple[str, ...]) -> set[Path]:
    files: set[Path] = set()
    for pattern in patterns:
        matches = {path.parent.resolve() / path.name for path in ENVIRONMENT.glob(pattern)}
        if not matches:
            raise SystemExit(f"The environment has no {pattern}.")
        files |= matches
    return files.union(*map(libraries_of, [*programs, *files]))


def write_licences(files: set[Path], folder: Path) -> None:
    """A table of the packages from which the files come, and their licences' texts."""
    names = {str(file.resolve().relative_to(ENVIRONMENT)) for file in files}
    folder.mkdir()
    rows = ["| conda-forge package | Version | Build | Licence |", "|---|---|---|---|"]
    for package in installed_packages():
        if names.intersection(package["files"]):
            cells = (package[key] for key in ("name", "version", "build", "license"))
            rows.append(f"| {' | '.join(cells)} |")
            texts = Path(package["extracted_package_dir"]) / "info" / "licenses"
            if texts.is_dir():
                shutil.copytree(texts, folder / package["name"])
    (folder / "README.md").write_text("\n".join(rows) + "\n")


def make_archive(archive: Archive, build: Path, version: str, work: Path, output: Path) -> Path:
    """`runtime` is laid out like the environment, so its libraries find one another as they are."""
    root = work / f"{archive.name}-{version}"
    runtime = root / "runtime"
    install(build, archive.components, root)
    runtime.mkdir()
    (root / "bin").rename(runtime / "bin")
    programs = sorted((runtime / "bin").iterdir())

    files = borrowed_files(programs, archive.extras)
    for file in files:
        copy = runtime / file.relative_to(ENVIRONMENT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    write_licences(files, root / "share" / "doc" / "trigon" / "licences")
    for program in programs:
        output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", program)
    if "app" in archive.components:
        (runtime / "bin" / "qt.conf").write_text(
            "[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n"
        )
    (root / "bin").mkdir()
    for name in ["mpirun", *(program.name for program in programs)]:
        shutil.copy(HERE / "start.sh", root / "bin" / name)

    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    packed = output / f"{root.name}-linux-x86_64.tar.gz"
    with tarfile.open(work / packed.name, "w:gz", compresslevel=4) as tar:
        tar.add(root, root.name, filter=anonymous)
    shutil.move(work / packed.name, packed)
    return packed


def make_conda_package(build: Path, version: str, work: Path, output: Path) -> Path:
    install(build, ARCHIVES["app"].components, work / "stage")
    packages = {package["name"]: package for package in installed_packages()}
    pins = {name: [f"{each['version']} {each['build']}"] for name, each in packages.items()}
    (work / "pins.yaml").write_text(json.dumps(pins))
    variables = {
        "TRIGON_CUDA": "ON" if "libcufft" in packages else "OFF",
        "TRIGON_GLIBC": packages["sysroot_linux-64"]["version"],
        "TRIGON_STAGE": str(work / "stage"),
        "TRIGON_VERSION": version,
    }
    command = ["rattler-build", "build", "--recipe", str(HERE / "recipe.yaml")]
    command += ["--channel", "conda-forge", "--variant-config", str(work / "pins.yaml")]
    command += ["--output-dir", str(work / "channel"), "--package-format", "conda:9"]
    subprocess.run(command, env=os.environ | variables, check=True)
    shutil.rmtree(output / "channel", ignore_errors=True)
    for platform in ("linux-64", "noarch"):
        shutil.copytree(work / "channel" / platform, output / "channel" / platform)
    return next((output / "channel" / "linux-64").glob("*.conda"))


def main() -> None:
    known = [*ARCHIVES, "conda"]
    parser = argparse.ArgumentParser(prog="./run package", description=__doc__)
    parser.add_argument("kinds", nargs="*", help=f"any of {', '.join(known)} (default: all)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(known):
        parser.error(f"there is no package {unknown.pop()}")

    build = options.build
    version = output_of(build / "bin" / "trigon-engine", "--version").split()[1]
    output = build / "packages"
    output.mkdir(exist_ok=True)
    for kind in options.kinds or known:
        with tempfile.TemporaryDirectory(dir=build) as work:
            if kind == "conda":
                made = make_conda_package(build, version, Path(work), output)
            else:
                made = make_archive(ARCHIVES[kind], build, version, Path(work), output)
        print(f"Wrote {made} ({made.stat().st_size / 1e6:.0f} MB)", flush=True)


if __name__ == "__main__":
    main()
