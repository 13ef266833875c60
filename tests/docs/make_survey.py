"""Write galaxies.fits and randoms.fits: a small clustered patch of sky, with BOSS's columns."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]
BLOCK = 2880
NAMES = ("RA", "DEC", "Z")
LOW = np.array([150.0, 10.0, 0.40])
HIGH = np.array([154.0, 14.0, 0.73])
CLUSTER_WIDTH = np.array([0.35, 0.35, 0.004])  # some 9 Mpc/h


def header(**cards: str | int | bool) -> bytes:
    text = ""
    for key, value in cards.items():
        plain = "T" if value is True else value
        field = f"'{value:<8}'" if isinstance(value, str) else f"{plain:>20}"
        text += f"{key:<8}= {field}".ljust(80)
    text += "END"
    return text.encode() + b" " * (-len(text) % BLOCK)


def write_table(name: str, columns: dict[str, Column]) -> None:
    rows = np.column_stack(list(columns.values())).astype(">f8")
    fields: dict[str, str] = {}
    for number, column in enumerate(columns, 1):
        fields |= {f"TTYPE{number}": column, f"TFORM{number}": "D"}
    primary = header(SIMPLE=True, BITPIX=8, NAXIS=0, EXTEND=True)
    table = header(
        XTENSION="BINTABLE",
        BITPIX=8,
        NAXIS=2,
        NAXIS1=8 * len(columns),
        NAXIS2=len(rows),
        PCOUNT=0,
        GCOUNT=1,
        TFIELDS=len(columns),
        **fields,
    )
    Path(name).write_bytes(primary + table + rows.tobytes() + bytes(-rows.nbytes % BLOCK))


def main() -> None:
    random = np.random.default_rng(1)
    count = 2000
    centres = random.uniform(LOW, HIGH, (count // 20, 3))
    scattered = random.choice(centres, count) + CLUSTER_WIDTH * random.normal(size=(count, 3))
    galaxies = LOW + (scattered - LOW) % (HIGH - LOW)
    weights = {
        "WEIGHT_FKP": random.uniform(0.2, 0.4, count),
        "WEIGHT_SYSTOT": random.uniform(0.9, 1.1, count),
        "WEIGHT_CP": random.choice([1.0, 2.0], count, p=[0.95, 0.05]),
        "WEIGHT_NOZ": random.choice([1.0, 2.0], count, p=[0.98, 0.02]),
    }
    write_table("galaxies.fits", dict(zip(NAMES, galaxies.T, strict=True)) | weights)
    randoms = dict(zip(NAMES, random.uniform(LOW, HIGH, (50 * count, 3)).T, strict=True))
    write_table("randoms.fits", randoms | {"WEIGHT_FKP": random.uniform(0.2, 0.4, 50 * count)})


if __name__ == "__main__":
    main()
