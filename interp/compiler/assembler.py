"""Lays a flow graph out as the instructions and tables of a code object."""

from __future__ import annotations

from typing import Any

from interp.compiler.flow_graph import Block, FlowGraph


def assemble(graph: FlowGraph) -> dict[str, list[Any]]:
    ops: list[Any] = []
    names: dict[str, int] = {}
    positions: list[int] = []
    handlers: list[Any] = []
    node = None
    for block in graph.blocks:
        block.pc = len(ops)
        for step in block.steps:
            if step.node is not node:
                node = step.node
                lines = node.lineno, node.end_lineno
                positions += (len(ops), *lines, node.col_offset, node.end_col_offset)
            ops.append(step.instruction.opcode)
            for kind, operand in zip(step.instruction.operands, step.operands, strict=True):
                if kind == "SOURCES" or kind == "TARGETS":
                    ops += (len(operand), *operand)
                else:
                    ops.append(names.setdefault(operand, len(names)) if kind == "NAME" else operand)
        if block.handler is not None and block.steps:
            if handlers[-3:] == [block.pc, *block.handler]:
                handlers[-3] = len(ops)
            else:
                handlers += (block.pc, len(ops), *block.handler)
    return {
        "ops": _resolved(ops),
        "names": list(names),
        "positions": positions,
        "handlers": _resolved(handlers),
        "delegations": _resolved([part for record in graph.delegations for part in record]),
    }


def _resolved(items: list[Any]) -> list[int]:
    return [item.pc if type(item) is Block else item for item in items]
