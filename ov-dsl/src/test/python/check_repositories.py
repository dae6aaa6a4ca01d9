"""Checks the repositories that TritonTest publishes, with Triton's own schema and Intel's runtime."""

import json
import sys
from pathlib import Path

import numpy as np
import openvino as ov
from google.protobuf import text_format
from tritonclient.grpc import model_config_pb2
from tritonclient.utils import triton_to_np_dtype

PLUGINS = """<ie><plugins><plugin name="CPU" location="libopenvino_intel_cpu_plugin.so">
  <properties><property key="EXECUTION_MODE_HINT" value="ACCURACY"/></properties>
</plugin></plugins></ie>"""


def accepts(size: ov.Dimension, stated: int) -> bool:
    """The backend's rule for a size in a config."""
    if size.is_static:
        return bool(size.get_length() == stated)
    return bool(size.max_length < 0 or size.min_length < stated < size.max_length)


def check_ports(folder: Path) -> None:
    text = (folder / "config.pbtxt").read_text(encoding="utf-8")
    config = text_format.Parse(text, model_config_pb2.ModelConfig())
    assert config.name == folder.name and config.backend == "openvino"
    model = ov.Core().read_model(folder / "1" / (config.default_model_filename or "model.xml"))
    batch = [config.max_batch_size] if config.max_batch_size else []
    for stated, port in zip([*config.input, *config.output], [*model.inputs, *model.outputs], strict=True):
        assert stated.name == port.any_name, (stated.name, port.any_name)
        kind = model_config_pb2.DataType.Name(stated.data_type).removeprefix("TYPE_")
        assert triton_to_np_dtype(kind) == port.element_type.to_dtype()
        assert all(accepts(*pair) for pair in zip(port.partial_shape, [*batch, *stated.dims], strict=True)), port
    ov.Core().compile_model(model, "CPU")


def check_bounds_still_hold(xml: Path) -> None:
    compiled = ov.Core().compile_model(xml, "CPU")
    for width in range(1, 9):
        try:
            works = bool((compiled(np.ones((3, width), np.float32))["y"] == np.full((3, width), 2)).all())
        except RuntimeError:
            works = False
        assert works == (2 <= width <= 6), width


def check_plugins_file_gives_accuracy(xml: Path, scratch: Path) -> None:
    scratch.write_text(PLUGINS)
    x = np.random.default_rng(0).normal(size=(4, 64)).astype(np.float32)
    exact = ov.Core().compile_model(xml, "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})(x)["y"]
    assert (ov.Core(str(scratch)).compile_model(xml, "CPU")(x)["y"] == exact).all()


def check_model_server(repository: Path) -> None:
    (entry,) = json.loads((repository / "config.json").read_text())["model_config_list"]
    config = entry["config"]
    xml = repository / config["base_path"] / "1" / "openvino_model.xml"
    compiled = ov.Core().compile_model(xml, config["target_device"], config["plugin_config"])
    assert "ACCURACY" in str(compiled.get_property("EXECUTION_MODE_HINT"))


if __name__ == "__main__":
    root = Path(sys.argv[1])
    configs = list(root.glob("*/config.pbtxt"))
    for found in configs:
        check_ports(found.parent)
    check_bounds_still_hold(root / "bounded" / "1" / "model.xml")
    if sys.platform == "linux":
        check_plugins_file_gives_accuracy(root / "dense" / "1" / "model.xml", root / "plugins.xml")
    check_model_server(root / "ovms")
    print(len(configs), "Triton models")
