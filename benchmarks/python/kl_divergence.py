"""Prints how far compressed language models are from an f32 one: the mean KL divergence of their next-token
distributions on a text, in nats.

    python kl_divergence.py F32_FOLDER FOLDER... [--text FILE] [--tokens N]

Each folder holds an openvino_model.xml, and the first a tokenizer.json too. All run in f32 arithmetic, and otherwise
with the runtime's defaults and their own runtime options.
"""

import argparse
import os
from pathlib import Path
from pydoc_data.topics import topics

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"

import numpy as np  # noqa: E402
import openvino as ov  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from tokenizers import Tokenizer  # noqa: E402

WINDOW = 256


def windows(folder: Path, text: str, tokens: int) -> list[list[int]]:
    """Runs of tokens, spread evenly over the text."""
    ids = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(" ".join(text.split())).ids
    count = max(1, min(tokens, len(ids)) // WINDOW)
    return [ids[start : start + WINDOW] for start in range(0, len(ids), len(ids) // count)][:count]


def log_probabilities(folder: Path, runs: list[list[int]]) -> NDArray[np.float32]:
    """A row for each token of each run."""
    compiled = ov.Core().compile_model(folder / "openvino_model.xml", "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    request = compiled.create_infer_request()
    rows = []
    for run in runs:
        request.reset_state()
        ids = np.array([run], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "position_ids": np.arange(len(run))[None],
            "beam_idx": np.zeros(1, np.int32),
        }
        logits = request.infer(inputs)["logits"][0]
        logits -= logits.max(-1, keepdims=True)
        rows.append(logits - np.log(np.exp(logits).sum(-1, keepdims=True)))
    return np.concatenate(rows)


def divergence(exact: NDArray[np.float32], found: NDArray[np.float32]) -> float:
    return float((np.exp(exact) * (exact - found)).sum(-1).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reference", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--text", type=Path, help="by default, Python's language reference")
    parser.add_argument("--tokens", type=int, default=2048)
    args = parser.parse_args()
    text = args.text.read_text("utf-8-sig") if args.text else " ".join(topics.values())
    runs = windows(args.reference, text, args.tokens)
    exact = log_probabilities(args.reference, runs)
    for folder in args.folders:
        nats = divergence(exact, log_probabilities(folder, runs))
        megabytes = (folder / "openvino_model.bin").stat().st_size / 1e6
        print(f"{folder}: {nats:.5f} ({megabytes:.0f} MB)", flush=True)


if __name__ == "__main__":
    main()
