"""Real English paragraphs that come with Python, in a fixed shuffled order."""

import ast
import functools
import random
import re
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from pydoc_data.topics import topics


def paragraphs(documents: Iterable[str]) -> list[str]:
    """The distinct paragraphs of five words or more that are mostly letters, and so are not code or tables."""
    found = {" ".join(part.split()) for document in documents for part in re.split(r"\n\s*\n", document)}
    texts = sorted(text for text in found if text.count(" ") >= 4 and sum(map(str.isalpha, text)) > 0.7 * len(text))
    random.Random(0).shuffle(texts)
    return texts


@functools.cache
def manual() -> list[str]:
    """The language reference."""
    return paragraphs(topics.values())


@functools.cache
def docstrings() -> list[str]:
    """The standard library's doc strings: the held-out source, on which nothing is calibrated."""
    modules = (ast.parse(file.read_bytes()) for file in Path(sysconfig.get_path("stdlib")).glob("*.py"))
    documented = ast.Module | ast.ClassDef | ast.FunctionDef
    nodes = (node for module in modules for node in [module, *module.body] if isinstance(node, documented))
    return paragraphs(ast.get_docstring(node) or "" for node in nodes)
