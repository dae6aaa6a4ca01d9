"""Rows that run MiniLM."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import prose
from checkpoints import MINILM, XML, export_command, token_batch, tokenizer, traced_minilm
from figures import Line, ahead
from harness import Arrays, Bench, Worker, java, python, require, require_close


def text_file(file: Path, lines: list[str]) -> Path:
    file.write_text("\n".join(lines) + "\n")
    return file


def our_exports(bench: Bench, *options: str) -> dict[str, Path]:
    """In f32, and in int8, calibrated on the end of the manual, which `batches` and `single` never reach."""
    samples = text_file(bench.scratch / "calibration.txt", prose.manual()[-bench.size(128, 16) :])
    exports = {weights: bench.scratch / weights for weights in ["f32", "int8"]}
    bench.process([*export_command(MINILM, exports["f32"]), *options])
    bench.process([*export_command(MINILM, exports["int8"]), *options, "--calibrate", samples])
    return exports


def vectors(worker: Worker, inputs: list[Arrays]) -> np.ndarray:
    """A worker's sentence vectors. The traced model stops before the pooling, which is done here, off the clock."""
    found = [worker.results[str(index)] for index in range(len(inputs))]
    masks = [batch["attention_mask"][..., None] for batch in inputs]
    pooled = np.concatenate([x if x.ndim == 2 else (x * m).sum(1) for x, m in zip(found, masks, strict=True)])
    return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)


def mean_cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float((a * b).sum(1).mean())


def race(bench: Bench, exports: dict[str, Path], texts: list[str], size: int) -> tuple[list[float], float, float]:
    """Texts a second of ours in f32 and int8, the traced model, and ONNX Runtime in both; then the int8 cosines."""
    inputs = [token_batch(texts[start : start + size]) for start in range(0, len(texts), size)]
    file = bench.save({f"{index}/{port}": ids for index, batch in enumerate(inputs) for port, ids in batch.items()})
    with bench.workers(
        *[java("Inference", folder / XML, file) for folder in exports.values()],
        java("Inference", traced_minilm("f32"), file),
        *[python("peer_workers", "onnx_runtime", traced_minilm(weights), file) for weights in exports],
    ) as workers:
        times = bench.race(*[(worker, "run") for worker in workers], seconds=0.3, warm=2, rounds=3 if size > 1 else 9)
        f32, int8, traced, ort_f32, ort_int8 = (vectors(worker, inputs) for worker in workers)
    require_close(f32, traced)
    require_close(f32, ort_f32)
    require(mean_cosine(int8, traced) > 0.95, "our int8 vectors are not those of f32")
    return [len(texts) / seconds for seconds in times], mean_cosine(int8, traced), mean_cosine(ort_int8, traced)


def batches(bench: Bench) -> Iterator[Line]:
    exports = our_exports(bench)
    for source, paragraphs in [("manual", prose.manual()), ("held-out", prose.docstrings())]:
        rates, cosine, ort_cosine = race(bench, exports, paragraphs[: bench.size(128, 32)], 32)
        f32, int8, traced, ort_f32, ort_int8 = rates
        work = f"MiniLM, batches of 32, {source} texts"
        yield ahead(f"{work}, f32", f32, "traced f32 model", traced, 2.5, "texts/s")
        yield ahead(f"{work}, f32", f32, "ONNX Runtime f32", ort_f32, None, "texts/s")
        yield ahead(f"{work}, int8", int8, "traced f32 model", traced, 4, "texts/s")
        yield ahead(f"{work}, int8", int8, "ONNX Runtime int8", ort_int8, None, "texts/s")
        peer = f"ONNX Runtime int8: {ort_cosine:.4f}"
        yield Line(f"Mean cosine of int8 to f32, {source} texts", f"{cosine:.4f}", peer, cosine, 0.992, suffix="")


def single(bench: Bench) -> Iterator[Line]:
    for title, options in [("", []), (", exported with `batch=1`", ["--shape", "batch=1"])]:
        rates, _, _ = race(bench, our_exports(bench, *options), prose.manual()[: bench.size(64, 4)], 1)
        f32, int8, _, ort_f32, ort_int8 = rates
        yield ahead(f"MiniLM, one text a call, f32{title}", f32, "ONNX Runtime f32", ort_f32, 1, "texts/s")
        yield ahead(f"MiniLM, one text a call, int8{title}", int8, "ONNX Runtime int8", ort_int8, 1, "texts/s")


def texts(bench: Bench) -> Iterator[Line]:
    # LangChain4j cuts a text at 128 tokens and we at 256, so longer ones would be different work.
    encoder = tokenizer(MINILM)
    short = (text for text in prose.manual() + prose.docstrings() if len(encoder.encode(text).ids) <= 128)
    lines = list(itertools.islice(short, bench.size(1000, 20)))
    file = text_file(bench.scratch / "texts.txt", lines)
    for weights, folder in our_exports(bench).items():
        with bench.workers(java("Embedding", folder, file), java("peers.LangChainEmbedding", weights, file)) as workers:
            ours, peer = bench.race(*[(worker, "run") for worker in workers], rounds=3)
            cosine = mean_cosine(*[worker.results["vectors"] for worker in workers])
        require(cosine > (0.9999 if weights == "f32" else 0.95), f"the vectors' mean cosine is {cosine}")
        work = f"{len(lines):,} strings to vectors, {weights}"
        yield ahead(work, len(lines) / ours, f"LangChain4j {weights}", len(lines) / peer, 2, "texts/s")
