"""peer_large.py copy|convert SAFETENSORS TARGET: a synced copy of the file, or what LargeExport.java does."""

import os
import shutil
import sys

how, source, target = sys.argv[1:]
if how == "copy":
    with open(shutil.copyfile(source, target), "rb+") as copy:
        os.fsync(copy.fileno())
else:
    import openvino as ov
    import openvino.opset13 as ops
    from safetensors.numpy import load_file

    weights = load_file(source)
    h = x = ops.parameter([1, len(weights["0"])], ov.Type.f32)
    for layer in range(len(weights)):
        h = ops.matmul(h, ops.constant(weights[str(layer)], shared_memory=True), False, False)
    ov.save_model(ov.Model([h], [x]), target, compress_to_fp16=False)
