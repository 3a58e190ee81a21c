"""Rates a file with a puzzle on each line, on a Dask cluster, and writes a row for each to Parquet.

python rate_on_dask.py puzzles.txt ratings.parquet [SCHEDULER]
"""

import sys
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client

import coverset

TEXTS = [(name, pa.string()) for name in ("puzzle", "status", "technique", "code", "reason")]
SCHEMA = pa.schema([("line", pa.int64()), ("rating", pa.float64()), *TEXTS])


def rate_part(lines: list[tuple[int, str]]) -> list[dict[str, Any]]:
    # Dask runs a task on each core already.
    ratings = coverset.Batch([text for _, text in lines], jobs=1).rate(timeout=60)
    pairs = zip(lines, ratings, strict=True)
    return [rating.to_dict() | {"line": number, "puzzle": text} for (number, text), rating in pairs]


def rate_file(client: Client, source: Path, target: Path, part_size: int = 200) -> None:
    numbered = enumerate(source.read_text(encoding="utf-8-sig").splitlines(), start=1)
    lines = [(number, text) for number, text in numbered if text.strip() and not text.startswith("#")]
    parts = client.map(rate_part, [lines[at : at + part_size] for at in range(0, len(lines), part_size)])
    with pq.ParquetWriter(target, SCHEMA) as writer:
        for part in parts:
            writer.write_table(pa.Table.from_pylist(part.result(), SCHEMA))


if __name__ == "__main__":
    with Client(*sys.argv[3:]) as cluster:
        rate_file(cluster, Path(sys.argv[1]), Path(sys.argv[2]))
