"""Split a switch on a word into comparisons and the dense tables that both VMs have.

    switch v0 {5: a, 6: b, 7: c, 9: d} else e
    =>  guard(5 <= v0) -> e;  guard(v0 <= 9) -> e;  switch v0 - 5 {0: a, 1: b, 2: c, 3: e, 4: d}

Sparse cases become a binary search. Afterwards a switch's value is always one of its cases.
"""

from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Op, Switch, Value, Var
from translator.flow.types import BOOL, INT, Type
from translator.optimizer.declarations import Declarations

_MIN_TABLE = 4
_MAX_SPREAD = 4  # table entries for each real case


def split_switches(graph: Graph, declarations: Declarations) -> Graph:
    for block in graph.blocks():
        if isinstance(block.exit, Switch):
            _split(block, block.exit, sorted(block.exit.cases))
    return graph


def _split(block: Block, switch: Switch, keys: list[int]) -> None:
    def compute(name: str, key: int, type_: Type = BOOL) -> Value:
        result = Var(type_)
        block.ops.append(Op(name, [switch.value, Const(key, INT)], result))
        return result

    def leave_unless(name: str, key: int, link: Link) -> None:
        block.ops.append(Op("guard", [compute(name, key), Const(True, BOOL)], link=link))

    if len(keys) < _MIN_TABLE:
        for key in keys:
            leave_unless("int_ne", key, switch.cases[key])
        block.exit = Goto(switch.default)
    elif (size := keys[-1] - keys[0] + 1) <= _MAX_SPREAD * len(keys):
        low = keys[0]
        leave_unless("int_ge", low, switch.default)
        leave_unless("int_le", keys[-1], switch.default)
        table = {index: switch.cases.get(low + index, switch.default) for index in range(size)}
        block.exit = Switch(compute("int_sub", low, INT) if low else switch.value, table, table[0])
    else:
        middle = len(keys) // 2
        below, above = Block(cold=block.cold), Block(cold=block.cold)
        block.exit = Branch(compute("int_lt", keys[middle]), Link(below, []), Link(above, []))
        _split(below, switch, keys[:middle])
        _split(above, switch, keys[middle:])
