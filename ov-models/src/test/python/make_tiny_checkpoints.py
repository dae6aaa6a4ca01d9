"""Writes src/test/resources/tiny: small random checkpoints, with what transformers computes from them.

The tests only read the result. Run this by hand, with torch and transformers, to add a variant.
"""

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.numpy import save_file

SIZES = {"hidden_size": 16, "intermediate_size": 12, "num_hidden_layers": 2, "num_attention_heads": 4}
LLAMA = SIZES | {"vocab_size": 32, "max_position_embeddings": 64}
GPT2 = {"n_embd": 8, "n_head": 2, "n_layer": 2, "n_positions": 24, "vocab_size": 32}
GPT2 |= {"bos_token_id": 1, "eos_token_id": 2}
RESNET = {"embedding_size": 4, "hidden_sizes": [4, 8], "depths": [1, 2], "num_labels": 3}
VIT = SIZES | {"hidden_size": 8, "num_attention_heads": 2, "image_size": 8, "patch_size": 4, "num_labels": 3}
LLAMA3 = {
    "rope_type": "llama3",
    "rope_theta": 500.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 48,
}
LINEAR = {"rope_type": "linear", "rope_theta": 100.0, "factor": 3.0}

VARIANTS: dict[str, tuple[str, dict[str, Any]]] = {
    "llama": ("LlamaForCausalLM", LLAMA),
    "llama-3-bf16": (
        "LlamaForCausalLM",
        LLAMA | {"num_key_value_heads": 2, "head_dim": 16, "tie_word_embeddings": True, "rope_parameters": LLAMA3},
    ),
    "llama-biases": (
        "LlamaForCausalLM",
        LLAMA
        | {"num_key_value_heads": 1, "attention_bias": True, "mlp_bias": True}
        | {"hidden_act": "gelu", "rms_norm_eps": 0.01, "rope_parameters": LINEAR},
    ),
    "gpt2": ("GPT2LMHeadModel", GPT2),
    "gpt2-options": (
        "GPT2LMHeadModel",
        GPT2
        | {"n_inner": 12, "tie_word_embeddings": False, "activation_function": "relu"}
        | {"scale_attn_weights": False, "scale_attn_by_inverse_layer_idx": True},
    ),
    "resnet": ("ResNetForImageClassification", RESNET | {"hidden_sizes": [8, 16]}),
    "resnet-basic": ("ResNetForImageClassification", RESNET | {"layer_type": "basic", "hidden_act": "silu"}),
    "resnet-early-strides": (
        "ResNetModel",
        RESNET
        | {"hidden_sizes": [8, 16], "num_channels": 1, "hidden_act": "gelu"}
        | {"downsample_in_first_stage": True, "downsample_in_bottleneck": True},
    ),
    "vit": ("ViTForImageClassification", VIT),
    "vit-no-qkv-bias": (
        "ViTModel",
        VIT | {"qkv_bias": False, "image_size": [9, 12], "patch_size": [4, 3], "num_channels": 1},
    ),
}


def example_input(config: Any) -> dict[str, Any]:
    if hasattr(config, "vocab_size"):
        return {"input_ids": torch.randint(config.vocab_size, (2, 12))}
    size = getattr(config, "image_size", [21, 18])
    height, width = (size, size) if isinstance(size, int) else size
    return {"pixel_values": torch.randn(2, config.num_channels, height, width)}


def write(folder: Path, model_class: Any, settings: dict[str, Any]) -> None:
    torch.manual_seed(0)
    model = model_class(model_class.config_class(**settings)).eval()
    for name, weight in model.state_dict().items():
        if name.endswith("running_var"):
            weight.uniform_(0.5, 1.5)
        elif weight.is_floating_point():
            weight.normal_(0, 0.5)
    model.to(torch.bfloat16 if folder.name.endswith("bf16") else torch.float32).save_pretrained(folder)

    saved = model_class.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager")
    inputs = example_input(saved.config)
    outputs = saved(**inputs)
    name = "logits" if "logits" in outputs else "last_hidden_state"
    arrays = {f"input/{key}": value for key, value in inputs.items()} | {f"output/{name}": outputs[name]}
    save_file({key: value.contiguous().numpy() for key, value in arrays.items()}, folder / "expected.safetensors")


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    for variant, (class_name, variant_settings) in VARIANTS.items():
        write(
            Path(__file__).parents[1] / "resources/tiny" / variant, getattr(transformers, class_name), variant_settings
        )
