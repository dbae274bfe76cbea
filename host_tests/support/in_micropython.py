"""What would stop MicroPython from running one of the PC's modules."""

import ast

import pytest

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bytecode
from pocketpig_tools.web import wording

LACKING = {"capitalize", "title", "ljust", "rjust", "zfill", "removeprefix", "removesuffix"}


def faults(path, source):
    try:
        bytecode.compiled({f"lib/{path}": source})
    except Refusal as refusal:
        yield str(refusal)
    except bytecode.NoCompiler as reason:
        pytest.skip(str(reason))
    for name in wording.imports_on_loading(source):
        if name.partition(".")[0] not in wording._IN_THE_PAGE:
            yield f"{path} imports {name}"
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Slice) and node.step:
            yield f"{path} has a stepped slice"
        elif isinstance(node, ast.Call):
            called = ast.unparse(node.func).rpartition(".")[2]
            if called in LACKING or (called == "zip" and node.keywords):
                yield f"{path} calls {ast.unparse(node)}"
