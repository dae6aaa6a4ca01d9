"""Rows that set our models beside Intel's conversions of the same checkpoints."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import prose
from checkpoints import (
    MINILM,
    RESNET,
    SMOLLM2,
    VIT,
    WEIGHTS,
    XML,
    converted,
    exported,
    layers,
    logits,
    pixels,
    runner,
    token_batch,
    tokenizer,
)
from figures import Line, ahead
from harness import Bench, java, python, require, require_close


def prompt(length: int) -> list[int]:
    return list(tokenizer(SMOLLM2).encode("\n\n".join(prose.manual()[:50])).ids[:length])


def generate(bench: Bench) -> Iterator[Line]:
    inputs, count = bench.save({"prompt": np.array(prompt(256))}), bench.size(49, 5)
    for weights in WEIGHTS:
        export, peer = exported(bench, SMOLLM2, weights), (converted(bench, SMOLLM2, weights), inputs, count, weights)
        with bench.workers(
            *[java("Generation", export, inputs, count, cache) for cache in ["default", "device"]],
            *[python("peer_workers", "genai", *peer, backend) for backend in ["paged", "stateful"]],
        ) as workers:
            ours, *others = (worker.results["tokens"].tolist() for worker in workers)
            for tokens in others:
                # Each side rounds its weights in its own way, so only f32 must choose the same tokens.
                require(ours == tokens if weights == "f32" else len(ours) == len(tokens), f"{ours} is not {tokens}")
            first = bench.race(*[(worker, "first") for worker in workers], seconds=0.5, warm=2)
            whole = bench.race(*[(worker, "all") for worker in workers], seconds=0.5, warm=2)
            load = bench.race(*[(worker, "load") for worker in workers], rounds=3)
        rates = [(count - 1) / (end - start) for start, end in zip(first, whole, strict=True)]
        work = f"SmolLM2-135M, {weights}"
        yield ahead(f"{work}: generation", rates[0], "GenAI", max(rates[2:]), 1.2, "tokens/s")
        yield ahead(f"{work}: first token", first[0], "GenAI", min(first[2:]), 1)
        yield ahead(f"{work}: load", load[0], "GenAI", min(load[2:]), 2)
        work += ", cache on the device"
        yield ahead(f"{work}: generation", rates[1], "GenAI", max(rates[2:]), None, "tokens/s")
        yield ahead(f"{work}: first token", first[1], "GenAI", min(first[2:]), None)
        yield ahead(f"{work}: load", load[1], "GenAI", min(load[2:]), None)


def vision(bench: Bench) -> Iterator[Line]:
    inputs = bench.save({"0/pixel_values": pixels(1)["pixel_values"]})
    for title, name in [("ResNet-50", RESNET), ("ViT-B/16", VIT)]:
        folders = exported(bench, name), converted(bench, name)
        with bench.workers(*[java("Inference", folder / XML, inputs) for folder in folders]) as workers:
            ours, peer = bench.race(*[(worker, "run") for worker in workers], seconds=0.4, warm=1, rounds=9)
            require_close(workers[0].results["0"], workers[1].results["0"])
        yield ahead(f"{title}, one image", ours, "converted model", peer, 1)


def round_trip(bench: Bench) -> Iterator[Line]:
    """Intel's conversions give the same outputs after we have read and written them."""
    outputs: dict[str, Callable[[Path], np.ndarray]] = {
        MINILM: lambda xml: runner(xml)(token_batch(prose.manual()[:8])),
        RESNET: lambda xml: runner(xml)(pixels(2)),
        SMOLLM2: lambda xml: logits(xml, prompt(24), steps=4),
    }
    for name, run in outputs.items():
        original, copy = converted(bench, name) / XML, bench.scratch / Path(name).name / XML
        bench.process(java("RoundTrip", original, copy))
        found, expected = run(copy), run(original)
        require_close(found, expected, 1e-6)
        ours = f"{layers(copy):,} layers, outputs differ by {np.abs(found - expected).max():.2g}"
        peer = f"Intel's file: {layers(original):,} layers"
        yield Line(f"Read and write {Path(name).name}", ours, peer, layers(original) / layers(copy), None)
