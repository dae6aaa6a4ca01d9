"""The published models, our exports of them, and the peers' conversions, which are kept in the work folder."""

import functools
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from harness import Arrays, Bench, Command, Cost, ovdsl, python
from huggingface_hub import hf_hub_download, snapshot_download
from tokenizers import Tokenizer

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
RESNET = "microsoft/resnet-50"
VIT = "google/vit-base-patch16-224"
XML = "openvino_model.xml"
WEIGHTS = ["f32", "int8", "int4"]


@functools.cache
def folder(name: str) -> Path:
    return Path(
        snapshot_download(name, allow_patterns=["*.json", "*.txt", "model.safetensors"], ignore_patterns="onnx/*")
    )


def traced_minilm(weights: str) -> Path:
    file = "onnx/model.onnx" if weights == "f32" else "onnx/model_quantized.onnx"
    return Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", file))


def tokenizer(name: str) -> Any:
    loaded = Tokenizer.from_file(str(folder(name) / "tokenizer.json"))
    loaded.no_padding()
    loaded.no_truncation()
    return loaded


def token_batch(texts: list[str]) -> Arrays:
    """MiniLM's inputs, cut at its 256 tokens and padded to the longest text."""
    encoder = tokenizer(MINILM)
    encoder.enable_truncation(256)
    encoder.enable_padding()
    encoded = encoder.encode_batch(texts)
    ids = np.array([text.ids for text in encoded])
    mask = np.array([text.attention_mask for text in encoded])
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}


def pixels(batch: int) -> Arrays:
    return {"pixel_values": np.random.default_rng(0).standard_normal((batch, 3, 224, 224), np.float32)}


def export_command(name: str, target: Path, weights: str = "f32") -> Command:
    return ovdsl("export", folder(name), "--out", target, *([] if weights == "f32" else ["--weights", weights]))


def exported(bench: Bench, name: str, weights: str = "f32") -> Path:
    target = bench.scratch / f"{Path(name).name}-{weights}"
    bench.process(export_command(name, target, weights))
    return target


def conversion_command(name: str, target: Path, weights: str) -> Command:
    if name != SMOLLM2:
        return python("peer_convert", "text" if name == MINILM else "image", folder(name), target / XML)
    task = ["--task", "text-generation-with-past", "--weight-format", weights.replace("f32", "fp32")]
    optimum = [sys.executable, "-m", "optimum.commands.optimum_cli"]
    return [*optimum, "export", "openvino", "--model", folder(name), *task, target]


def convert(bench: Bench, name: str, weights: str = "f32") -> Cost:
    """Runs Intel's tools, and keeps what they wrote once they have finished."""
    staged, kept = bench.scratch / "converting", _kept(bench, name, weights)
    staged.mkdir()
    cost = bench.process(conversion_command(name, staged, weights))
    shutil.rmtree(kept, ignore_errors=True)
    kept.parent.mkdir(exist_ok=True)
    staged.rename(kept)
    return cost


def converted(bench: Bench, name: str, weights: str = "f32") -> Path:
    if not _kept(bench, name, weights).exists():
        convert(bench, name, weights)
    return _kept(bench, name, weights)


def _kept(bench: Bench, name: str, weights: str) -> Path:
    return bench.work / "converted" / f"{Path(name).name}-{weights}"


def runner(xml: Path) -> Callable[[Arrays], np.ndarray]:
    """A model's first output on Intel's Python package, in exact arithmetic. State lasts from call to call."""
    request = ov.Core().compile_model(xml, "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"}).create_infer_request()
    return lambda inputs: request.infer(inputs)[0]


def logits(xml: Path, tokens: list[int], steps: int = 0) -> np.ndarray:
    """A language model's logits after each token. The last `steps` tokens go singly, through its cache."""
    run, ids = runner(xml), np.array([tokens])
    ends = range(len(tokens) - steps, len(tokens) + 1)
    parts = [
        {
            "input_ids": ids[:, start:end],
            "attention_mask": np.ones((1, end), np.int64),
            "position_ids": np.arange(start, end)[None],
            "beam_idx": np.zeros(1, np.int32),
        }
        for start, end in zip([0, *ends], ends, strict=False)
    ]
    return np.concatenate([run(part)[0] for part in parts])


def layers(xml: Path) -> int:
    return xml.read_text().count("<layer ")
