"""Prints the greedy tokens of OpenVINO GenAI's pipelines for an export, a line for each text.

Arguments: the folder, the number of new tokens, and the prompt's token ids.
"""

import sys

import numpy as np
import openvino as ov
import openvino_genai as genai

EXACT = {"INFERENCE_PRECISION_HINT": "f32", "KV_CACHE_PRECISION": "f32", "DYNAMIC_QUANTIZATION_GROUP_SIZE": "0"}


def main(folder: str, count: int, ids: list[int]) -> None:
    prompt = ov.Tensor(np.array([ids], dtype=np.int64))
    shorter = ov.Tensor(np.array([ids[:3]], dtype=np.int64))
    config = genai.GenerationConfig(max_new_tokens=count, ignore_eos=True)
    for backend in ("SDPA", "PA"):
        results = genai.LLMPipeline(folder, "CPU", ATTENTION_BACKEND=backend, **EXACT).generate(prompt, config)
        assert isinstance(results, genai.EncodedResults)
        print("tokens:", results.tokens[0])
    batching = genai.ContinuousBatchingPipeline(folder, genai.SchedulerConfig(), "CPU", EXACT)
    print("tokens:", batching.generate([shorter, prompt], [config, config])[1].m_generation_ids[0])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), [int(token) for token in sys.argv[3:]])
