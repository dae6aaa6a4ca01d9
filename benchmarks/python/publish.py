"""Keeps each row's latest lines, and turns them into the table and the chart of docs/performance.md."""

import json
import math
import os
import platform
import re
from dataclasses import asdict
from html import escape
from importlib.metadata import version
from pathlib import Path

from figures import Line
from harness import BUILT, ROOT, jdk

RESULTS = ROOT / "benchmarks/results.json"
PAGE = ROOT / "docs/performance.md"
CHART = ROOT / "docs/performance.svg"


def table(rows: dict[str, list[Line]]) -> str:
    head = [["Row", "Work", "ovdsl", "Peer or limit", "Ratio", "Target", "Met"], ["---"] * 7]
    body = [[f"`{row}`", *line.cells()] for row, lines in rows.items() for line in lines]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in head + body)


def machine() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    packages = ["openvino", "openvino-genai", "optimum-intel", "torch", "onnxruntime", "einx"]
    jars = r"/(tensorflow-core-api|onnxruntime|langchain4j-embeddings)-(\d[^/]*)\.jar"
    versions = [f"{name} {version(name)}" for name in packages]
    versions += [f"{name} {number} (Java)" for name, number in re.findall(jars, (BUILT / "classpath").read_text())]
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB, "
        f"{platform.system()}; JDK {jdk()['java.version']}, Python {platform.python_version()}, {', '.join(versions)}"
    )


def chart(lines: list[Line]) -> str:
    """A bar for each target, from the target's line to the measured ratio, on a logarithmic scale."""
    bars = [(line, line.margin) for line in lines if line.margin is not None]
    zero, per_doubling, height = 700, 45, 18 * len(bars) + 50
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for doublings in range(-3, 5):
        x, label = zero + per_doubling * doublings, f"{2.0**doublings:g}x" if doublings else "target"
        parts.append(f'<path d="M{x} 28V{height - 10}" stroke="{"#ddd" if doublings else "black"}"/>')
        parts.append(f'<text x="{x}" y="20" text-anchor="middle">{label}</text>')
    for index, (line, margin) in enumerate(bars):
        y, width = 40 + 18 * index, per_doubling * min(max(math.log2(margin), -3), 4)
        colour = "#2a7ab0" if margin >= 1 else "#d9622b"
        label = escape(f"{line.work} ({line.peer.split(':')[0]})")
        parts.append(f'<text x="555" y="{y + 4}" text-anchor="end">{label}</text>')
        parts.append(f'<path d="M{zero} {y}h{width:.1f}" stroke="{colour}" stroke-width="12"/>')
        parts.append(f'<text x="{zero + max(width, 0) + 5:.1f}" y="{y + 4}">{line.cells()[3]}</text>')
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 {height}" font-family="sans-serif" font-size="11"'
    return "\n".join([f"<svg {frame}>", *parts, "</svg>\n"])


def publish(row: str, lines: list[Line], order: list[str]) -> None:
    """Replaces one row's results, and keeps the others'."""
    kept = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    kept[row] = {"machine": machine(), "lines": [asdict(line) for line in lines]}
    kept = {name: kept[name] for name in order if name in kept}
    RESULTS.write_text(json.dumps(kept, indent=1, ensure_ascii=False) + "\n")

    rows = {name: [Line(**line) for line in result["lines"]] for name, result in kept.items()}
    machines: dict[str, list[str]] = {}
    for name, result in kept.items():
        machines.setdefault(result["machine"], []).append(f"`{name}`")
    notes = [
        f"{', '.join(names) if len(machines) > 1 else 'All rows'}: measured on {where}."
        for where, names in machines.items()
    ]
    CHART.write_text(chart([line for lines in rows.values() for line in lines]))
    section = "\n\n".join([*notes, table(rows), f"![Each ratio against its target]({CHART.name})"])
    before, _, after = re.split(r"<!-- /?results -->", PAGE.read_text())
    PAGE.write_text(f"{before}<!-- results -->\n{section}\n<!-- /results -->{after}")
