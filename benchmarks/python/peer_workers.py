"""peer_workers.py PEER ARGUMENTS...: a Python peer that speaks the protocol of Contender.java."""

import itertools
import os
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

CHECKED_BLOCKS = 8
ACCURATE = {"EXECUTION_MODE_HINT": "ACCURACY"}


def seconds_per_call(work: Callable[[], object], seconds: float) -> float:
    spent, calls = 0.0, 0
    while calls == 0 or spent < seconds:
        start = time.perf_counter()
        made = work()
        spent += time.perf_counter() - start
        calls += 1
        del made  # freed off the clock
    return spent / calls


def serve(works: Mapping[str, Callable[[], object]], results: Callable[[], Mapping[str, Any]]) -> None:
    print("@" + "\t".join(works), flush=True)
    for line in sys.stdin:
        first, rest = line.rstrip("\n").split(" ", 1)
        if first == "save":
            save_file({name: np.array(value, order="C") for name, value in results().items()}, rest)
            print("@saved", flush=True)
        else:
            print(f"@{seconds_per_call(works[rest], float(first))}", flush=True)


def graphs(inputs: str, blocks: str, xml: str) -> None:
    import openvino as ov
    import openvino.opset13 as ops

    given, core, quarter = load_file(inputs), ov.Core(), np.float32(0.25)

    def chain(length: int) -> Any:
        w, c = ops.constant(given["w"]), ops.constant(given["c"])
        h = x = ops.parameter(given["x"].shape, np.float32)
        for _ in range(length):
            h = ops.add(ops.multiply(ops.relu(ops.add(ops.matmul(h, w, False, False), c)), ops.constant(quarter)), h)
        return ov.Model([h], [x])

    def products(model: Any) -> int:
        return sum(op.get_type_name() == "MatMul" for op in model.get_ops())

    model = chain(int(blocks))
    works = {
        "build": lambda: chain(int(blocks)),
        "write": lambda: ov.save_model(model, xml, compress_to_fp16=False),
        "read": lambda: core.read_model(xml),
    }
    works["write"]()
    values = core.compile_model(chain(CHECKED_BLOCKS), "CPU", ACCURATE)(given["x"])[0]
    serve(works, lambda: {"build": products(model), "read": products(works["read"]()), "build values": values})


def one_op(inputs: str) -> None:
    import openvino as ov
    import openvino.opset13 as ops

    x = load_file(inputs)["x"]
    port = ops.parameter(x.shape, np.float32)
    request = ov.Core().compile_model(ov.Model([ops.relu(port)], [port]), "CPU", ACCURATE).create_infer_request()
    works = {
        "run": lambda: request.infer(x, share_inputs=True)[0],
        "shared": lambda: request.infer(x, share_inputs=True, share_outputs=True)[0],
    }
    serve(works, lambda: {"y": works["run"]()})


def patterns(inputs: str, *calls: str) -> None:
    import einx

    arrays, serial = load_file(inputs), itertools.count()

    def run() -> dict[str, Any]:
        return {
            op: getattr(einx, op)(pattern.replace("#", str(next(serial))), *map(arrays.get, names.split(",")))
            for op, pattern, names in (call.split(";") for call in calls)
        }

    serve({"run": run}, run)


def onnx_runtime(model: str, inputs: str) -> None:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    batches: dict[str, dict[str, np.ndarray]] = {}
    for name, array in sorted(load_file(inputs).items()):
        batch, port = name.split("/")
        batches.setdefault(batch, {})[port] = array

    def run() -> dict[str, Any]:
        return {batch: session.run(None, feed)[0] for batch, feed in batches.items()}

    serve({"run": run}, run)


def genai(folder: str, inputs: str, count: str, weights: str, backend: str) -> None:
    import openvino as ov
    import openvino_genai

    prompt = ov.Tensor(load_file(inputs)["prompt"][None])
    settings: dict[str, Any] = {"INFERENCE_PRECISION_HINT": "f32"}
    if weights == "f32":
        settings["KV_CACHE_PRECISION"] = "f32"
    if backend == "paged":
        # Prefix caching would skip the prompt from the second call on.
        scheduler = settings["scheduler_config"] = openvino_genai.SchedulerConfig()
        scheduler.enable_prefix_caching = False
    else:
        settings["ATTENTION_BACKEND"] = "SDPA"

    def load() -> Any:
        return openvino_genai.LLMPipeline(folder, "CPU", **settings)

    pipeline = load()

    def generate(tokens: int) -> Any:
        return pipeline.generate(prompt, max_new_tokens=tokens, ignore_eos=True, do_sample=False).tokens[0]

    works = {"load": load, "first": lambda: generate(1), "all": lambda: generate(int(count))}
    serve(works, lambda: {"tokens": works["all"]()})


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
