"""Measures ovdsl and its peers side by side. docs/performance.md describes each row."""

import argparse
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import rows_embedding
import rows_export
import rows_graph
import rows_models
from figures import Line
from harness import Bench, build
from publish import publish, table

ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "build": rows_graph.build,
    "files": rows_graph.files,
    "scaling": rows_graph.scaling,
    "einx": rows_graph.einx,
    "call": rows_graph.call,
    "arrays": rows_graph.arrays,
    "quickstart": rows_export.quickstart,
    "large": rows_export.large,
    "export-minilm": rows_export.minilm,
    "export-smollm2": rows_export.smollm2,
    "batches": rows_embedding.batches,
    "single": rows_embedding.single,
    "texts": rows_embedding.texts,
    "generate": rows_models.generate,
    "vision": rows_models.vision,
    "round-trip": rows_models.round_trip,
    "wide": rows_graph.wide,
}


def measure(row: str, quick: bool) -> tuple[list[Line], bool]:
    """The lines that a row gave, and whether it ran to its end."""
    lines, start = [], time.monotonic()
    print(f"{row}...", file=sys.stderr)
    with Bench(Path(os.environ["OVDSL_BENCH_WORK"]).resolve(), row, quick) as bench:
        try:
            for line in ROWS[row](bench):
                lines.append(line)
                print("  " + " | ".join(line.cells()), file=sys.stderr)
        except Exception:
            messages = [line for line in bench.log.read_text().splitlines() if "\tat " not in line]
            tail = "\n".join(messages[-15:])
            print(f"{traceback.format_exc(limit=-3)}The end of {bench.log}:\n{tail}", file=sys.stderr)
            return lines, False
    print(f"  took {time.monotonic() - start:.0f} s", file=sys.stderr)
    return lines, True


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks/run", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"by default all: {', '.join(ROWS)}")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="only see that the rows run: the figures mean nothing")
    mode.add_argument("--write", action="store_true", help="put the results in docs/performance.md")
    given = parser.parse_intermixed_args()
    if unknown := [row for row in given.rows if row not in ROWS]:
        parser.error(f"there is no row {', '.join(unknown)}. The rows are {', '.join(ROWS)}")

    print("building...", file=sys.stderr)
    build()
    measured, failed = {}, []
    for row in given.rows or ROWS:
        measured[row], finished = measure(row, given.quick)
        if not finished:
            failed.append(row)
        elif given.write:
            publish(row, measured[row], list(ROWS))
    print(table(measured))
    if failed:
        sys.exit(f"These rows failed, and were not written: {', '.join(failed)}")


if __name__ == "__main__":
    main()
