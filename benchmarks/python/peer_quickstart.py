"""peer_quickstart.py FOLDER: the quickstart example in OpenVINO's Python API."""

import sys

import numpy as np
import openvino as ov
import openvino.opset13 as ops

SPECIES = ["setosa", "versicolor", "virginica"]
AVERAGES = np.array([[5.006, 3.428, 1.462, 0.246], [5.936, 2.770, 4.260, 1.326], [6.588, 2.974, 5.552, 2.026]], "f")
SPREAD = np.array([0.51, 0.34, 0.43, 0.20], "f")

flowers = ops.parameter([-1, 4], np.float32, name="flowers")
scaled = ops.divide(ops.subtract(ops.unsqueeze(flowers, 1), AVERAGES), SPREAD)
distances = ops.reduce_sum(ops.multiply(scaled, scaled), -1)
model = ov.Model([ops.softmax(ops.multiply(distances, np.float32(-0.5)), -1)], [flowers], "iris")
ov.save_model(model, f"{sys.argv[1]}/iris.xml", compress_to_fp16=False)
print(f"Exported {sys.argv[1]}/iris.xml")

measured = np.array([[5.1, 3.5, 1.4, 0.2], [6.0, 2.9, 4.5, 1.5], [6.7, 3.0, 5.2, 2.3]], "f")
for flower, row in enumerate(ov.compile_model(model, "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})(measured)[0]):
    print(f"Flower {flower} is {SPECIES[row.argmax()]} ({100 * row.max():.0f}%)")
