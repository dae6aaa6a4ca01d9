"""peer_convert.py text|image FOLDER XML: a checkpoint to f32 IR, by PyTorch and Intel's converter."""

import sys
from typing import Any

import openvino as ov
import torch
import transformers


class SentenceVectors(torch.nn.Module):
    def __init__(self, folder: str) -> None:
        super().__init__()
        self.encoder = transformers.AutoModel.from_pretrained(folder)

    def forward(self, input_ids: Any, attention_mask: Any, token_type_ids: Any) -> Any:
        hidden = self.encoder(input_ids=input_ids, attention_mask=attention_mask, token_type_ids=token_type_ids)[0]
        mask = attention_mask.unsqueeze(-1).float()
        return torch.nn.functional.normalize((hidden * mask).sum(1) / mask.sum(1))


kind, folder, xml = sys.argv[1:]
if kind == "text":
    ones = torch.ones(2, 8, dtype=torch.int64)
    example = {"input_ids": ones, "attention_mask": ones.tril(5), "token_type_ids": ones * 0}
    model = ov.convert_model(SentenceVectors(folder).eval(), example_input=example)
else:
    classifier = transformers.AutoModelForImageClassification.from_pretrained(folder).eval()
    example = {"pixel_values": torch.zeros(2, 3, 224, 224)}
    model = ov.convert_model(classifier, example_input=example, input=[-1, 3, 224, 224])
model.output(0).set_names({"sentence_embedding" if kind == "text" else "logits"})
ov.save_model(model, xml, compress_to_fp16=False)
