"""Rows that time whole processes, from their start to their end."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import openvino as ov
import prose
from checkpoints import (
    MINILM,
    SMOLLM2,
    WEIGHTS,
    XML,
    convert,
    converted,
    export_command,
    folder,
    layers,
    logits,
    runner,
    token_batch,
)
from figures import Line, ahead, within
from harness import Bench, Cost, java, median_cost, ovdsl, python, require, require_close
from kl_divergence import divergence, log_probabilities, windows
from safetensors import safe_open
from safetensors.numpy import save_file


def quickstart(bench: Bench) -> Iterator[Line]:
    commands = ovdsl("example", "quickstart", bench.scratch), python("peer_quickstart", bench.scratch)
    ours, peer = bench.processes(*commands, rounds=9)
    require(ours.output == peer.output, f"ours printed\n{ours.output}and the peer\n{peer.output}")
    yield ahead("Cold process: build, export and run the quickstart", ours.seconds, "OpenVINO Python", peer.seconds, 1)


def large_weights(bench: Bench) -> Path:
    count = bench.size(40, 2)
    file = bench.work / f"matrices-{count}.safetensors"
    if not file.exists():
        matrix = np.random.default_rng(0).standard_normal((4096, 4096), np.float32)
        save_file({str(index): matrix + index for index in range(count)}, bench.scratch / file.name)
        (bench.scratch / file.name).rename(file)
    return file


def require_weights(xml: Path, source: Path) -> None:
    products = [op for op in ov.Core().read_model(xml).get_ordered_ops() if op.get_type_name() == "MatMul"]
    with safe_open(source, "numpy") as weights:
        require(len(products) == len(weights.keys()), f"{xml.name} has {len(products)} products")
        for index, product in enumerate(products):
            written = product.input_value(1).get_node().data
            require(np.array_equal(written, weights.get_tensor(str(index))), f"matrix {index} of {xml.name} differs")


def large(bench: Bench) -> Iterator[Line]:
    source, xml = large_weights(bench), bench.scratch / "large.xml"
    commands = [
        java("LargeExport", source, xml, options=["-Xmx128m"]),
        python("peer_large", "copy", source, xml.with_suffix(".bin")),
        python("peer_large", "convert", source, xml),
    ]
    costs: list[list[Cost]] = [[] for _ in commands]
    for turn in range(bench.size(7, 1)):
        for command, seen in zip(commands, costs, strict=True):
            os.sync()  # nobody pays for another's writes
            seen.append(bench.process(command))
            if turn == 0 and xml in command:
                require_weights(xml, source)
            for file in bench.scratch.glob("large.*"):
                file.unlink()
    ours, copy, peer = map(median_cost, costs)
    work = f"{source.stat().st_size / 1e9:.1f} GB of safetensors to IR, under `-Xmx128m`"
    yield within(work, ours.seconds, "a synced copy", copy.seconds, 1.25)
    yield ahead(work, ours.seconds, "OpenVINO Python, not synced", peer.seconds, None)
    yield ahead("Its peak memory", ours.peak_bytes, "OpenVINO Python", peer.peak_bytes, 15, "B")


def minilm(bench: Bench) -> Iterator[Line]:
    target, batch = bench.scratch / "ours", token_batch(prose.manual()[:8])
    turns = [(bench.process(export_command(MINILM, target)), convert(bench, MINILM)) for _ in range(bench.size(3, 1))]
    ours, peer = map(median_cost, zip(*turns, strict=True))
    require_close(runner(target / XML)(batch), runner(converted(bench, MINILM) / XML)(batch))
    yield ahead("Export MiniLM", ours.seconds, "PyTorch and `convert_model`", peer.seconds, 10)
    yield ahead("Its peak memory", ours.peak_bytes, "PyTorch and `convert_model`", peer.peak_bytes, None, "B")


def smollm2(bench: Bench) -> Iterator[Line]:
    runs = windows(folder(SMOLLM2), " ".join(prose.docstrings()), bench.size(1024, 256))
    for weights in WEIGHTS[: bench.size(3, 2)]:
        target, work = bench.scratch / weights, f"Export SmolLM2-135M, {weights}"
        (ours,) = bench.processes(export_command(SMOLLM2, target, weights), rounds=3)
        peer = convert(bench, SMOLLM2, weights)
        xmls = target / XML, converted(bench, SMOLLM2, weights) / XML
        our_scores, peer_scores = (log_probabilities(xml.parent, runs) for xml in xmls)
        if weights == "f32":
            exact = peer_scores
            require_close(logits(xmls[0], runs[0][:32]), logits(xmls[1], runs[0][:32]), 1e-3)
        yield ahead(work, ours.seconds, "`optimum-cli`", peer.seconds, 10)
        yield ahead(f"{work}: peak memory", ours.peak_bytes, "`optimum-cli`", peer.peak_bytes, 4, "B")
        yield ahead(f"{work}: layers", layers(xmls[0]), "`optimum-cli`", layers(xmls[1]), 2, "layers")
        if weights != "f32":
            our_loss, peer_loss = divergence(exact, our_scores), divergence(exact, peer_scores)
            yield ahead(f"{work}: KL divergence from f32", our_loss, "`optimum-cli`", peer_loss, 1, "nats")
