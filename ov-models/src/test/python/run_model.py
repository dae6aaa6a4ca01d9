"""Runs an IR file with Intel's package: run_model.py MODEL.xml CASE.safetensors OUTPUTS.safetensors."""

import sys

import openvino as ov
from safetensors.numpy import load_file, save_file


def main(xml: str, case: str, outputs: str) -> None:
    arrays = load_file(case)
    compiled = ov.Core().compile_model(xml, "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
    results = compiled({port.any_name: arrays[f"input/{port.any_name}"] for port in compiled.inputs})
    save_file({port.any_name: results[port] for port in compiled.outputs}, outputs)


if __name__ == "__main__":
    main(*sys.argv[1:])
