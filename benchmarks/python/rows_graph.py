"""Rows that need no published model: graphs, files, patterns, one call, and growth."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
from figures import Line, ahead, within
from harness import Bench, Worker, java, python, require, require_close

BLOCKS = 3000
PATTERNS = [
    "id;b# t# c# -> b# (c# t#);x",
    "dot;b# t# [i#], o# [i#] -> b# t# o#;x,w",
    "add;b# t# c#, c# -> b# t# c#;x,c",
    "mean;b# [t#] c#;x",
    "softmax;b# t# [c#];x",
]


def random_arrays(bench: Bench, **shapes: tuple[int, ...]) -> Path:
    random = np.random.default_rng(0)
    return bench.save({name: random.standard_normal(shape, np.float32) / 4 for name, shape in shapes.items()})


def chain_inputs(bench: Bench) -> Path:
    return random_arrays(bench, x=(1, 16), w=(16, 16), c=(16,))


def require_blocks(worker: Worker, work: str, blocks: int) -> None:
    require(worker.results[work] == blocks, f"{work} gave {worker.results[work]} blocks, not {blocks}")


def build(bench: Bench) -> Iterator[Line]:
    inputs = chain_inputs(bench)
    with bench.workers(
        java("Graphs", inputs, BLOCKS, bench.scratch / "ours.xml"),
        python("peer_workers", "graphs", inputs, BLOCKS, bench.scratch / "peer.xml"),
        java("peers.TensorFlowGraphs", inputs, BLOCKS),
    ) as (ours, intel, tensorflow):
        entries = [(ours, "build"), (ours, "typed"), (ours, "named"), (intel, "build"), (tensorflow, "build")]
        tensor, typed, named, *peers = bench.race(*entries, seconds=0.4, warm=2)
        for worker, work in entries:
            require_blocks(worker, work, BLOCKS)
            require_close(worker.results[f"{work} values"], intel.results["build values"])
    (fast, faster), (slow, slower) = sorted(zip(peers, ["OpenVINO Python", "TensorFlow Java"], strict=True))
    yield ahead("Build 3,000 blocks with `Tensor`", tensor, faster, fast, 20)
    yield ahead("Build 3,000 blocks with `Tensor`", tensor, slower, slow, None)
    yield ahead("Build them with typed factories", typed, faster, fast, 20)
    yield ahead("Build them by name", named, faster, fast, 10)


def files(bench: Bench) -> Iterator[Line]:
    inputs = chain_inputs(bench)
    with bench.workers(
        java("Graphs", inputs, BLOCKS, bench.scratch / "ours.xml"),
        python("peer_workers", "graphs", inputs, BLOCKS, bench.scratch / "peer.xml"),
    ) as workers:
        for worker in workers:
            require_blocks(worker, "read", BLOCKS)
        for work, peer_name, target in [("write", "`save_model`", 6), ("read", "`read_model`", 3)]:
            ours, peer = bench.race(*[(worker, work) for worker in workers], seconds=0.4, warm=2.5)
            yield ahead(f"{work.capitalize()} 3,000 blocks", ours, peer_name, peer, target)


def scaling(bench: Bench) -> Iterator[Line]:
    inputs, sizes = chain_inputs(bench), [10 * BLOCKS, BLOCKS]
    with bench.workers(*[java("Graphs", inputs, size, bench.scratch / f"{size}.xml") for size in sizes]) as workers:
        for work in ["build", "write", "read"]:
            large, small = bench.race(*[(worker, work) for worker in workers], seconds=1, warm=6)
            yield within(f"{work.capitalize()} 30,000 blocks", large, "3,000 blocks", small, 12)
        for worker, size in zip(workers, sizes, strict=True):
            require_blocks(worker, "read", size)
        large, small = (worker.results["heap"].item() for worker in workers)
        yield within("Heap that 30,000 blocks keep", large, "3,000 blocks", small, 12, "B")


def einx(bench: Bench) -> Iterator[Line]:
    inputs = random_arrays(bench, x=(2, 6, 16), w=(8, 16), c=(16,))
    commands = java("Patterns", inputs, *PATTERNS), python("peer_workers", "patterns", inputs, *PATTERNS)
    with bench.workers(*commands) as (ours, peer):
        times = bench.race((ours, "run"), (peer, "run"), seconds=0.3, warm=5)
        for op, expected in peer.results.items():
            require_close(ours.results[op], expected)
    our_time, peer_time = (seconds / len(PATTERNS) for seconds in times)
    yield within("An einx pattern, first seen", our_time, "budget", 0.2e-3, 1)
    yield ahead("An einx pattern, first seen", our_time, "einx on NumPy", peer_time, None)


def call(bench: Bench) -> Iterator[Line]:
    inputs, relu = random_arrays(bench, x=(1, 16)), bench.scratch / "relu.onnx"
    text = '<ir_version: 8, opset_import: ["" : 14]> relu (float[1, 16] x) => (float[1, 16] y) { y = Relu(x) }'
    onnx.save(onnx.parser.parse_model(text), relu)
    with bench.workers(
        *[java("OneOp", inputs, bench.scratch / f"{way}.xml", way) for way in ["run", "bare"]],
        java("peers.OnnxOneOp", inputs, relu),
        python("peer_workers", "one_op", inputs),
    ) as workers:
        ours, bare, ort, intel = bench.race(*[(worker, "run") for worker in workers], seconds=0.25, warm=1.5, rounds=7)
        for worker in workers[1:]:
            require_close(workers[0].results["y"], worker.results["y"], 0)
    yield within("One call of a one-op model", ours, "the bare C call", bare, 1.25)
    yield ahead("One call of a one-op model", ours, "ONNX Runtime Java", ort, 1)
    yield ahead("One call of a one-op model", ours, "OpenVINO Python", intel, None)


def arrays(bench: Bench) -> Iterator[Line]:
    inputs = random_arrays(bench, x=(1, 16_000_000))
    with bench.workers(
        *[java("OneOp", inputs, bench.scratch / f"{way}.xml", way) for way in ["run", "place"]],
        python("peer_workers", "one_op", inputs),
    ) as (run, place, intel):
        run.time("run", bench.size(30, 0))  # until the heap has grown, and all of it has been touched
        times = bench.race((run, "run"), (intel, "run"), (place, "run"), (intel, "shared"), seconds=0.5, warm=1)
        for worker in [run, place]:
            require_close(worker.results["y"], intel.results["y"], 0)
    yield ahead("64 MB in and out, Java arrays through `run`", times[0], "OpenVINO Python", times[1], 1)
    yield ahead("The same through `runInPlace`", times[2], "OpenVINO Python, outputs shared", times[3], None)


def wide(bench: Bench) -> Iterator[Line]:
    with bench.workers(java("Features", bench.scratch)) as (worker,):
        for feature in [work.removeprefix("1 ") for work in worker.works if work.startswith("1 ")]:
            entries = (worker, f"10 {feature}"), (worker, f"1 {feature}")
            large, small = bench.race(*entries, seconds=0.3, warm=1.5)
            yield within(feature, large, "a tenth of it", small, 15)
