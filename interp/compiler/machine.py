"""What the compiler needs to know of the interpreter. `interp.modules.machine` provides it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing import Protocol

    class Machine(Protocol):
        # By opcode: the name, the name of its `Flow`, and the names of its `Operand`s.
        instructions: tuple[tuple[str, str, tuple[str, ...]], ...]
        # By the number of the operator.
        binary_symbols: tuple[str, ...]
        unary_symbols: tuple[str, ...]
        comparison_symbols: tuple[str, ...]
        # The constants that `interp.code` and the instructions name so.
        FIRST_VARIABLE: int
        RESULT_REGISTER: int
        FUNCTION_BODY: int
        GENERATOR_BODY: int
        CLASS_BODY: int
        GENERATOR: int
        COROUTINE: int
        ASYNC_GENERATOR: int
        AS_IT_IS: int
        AS_STR: int
        AS_REPR: int
        AS_ASCII: int
        EXPRESSION: int
        ENTERING: int
        EXITING: int

        def new_code(self, **parts: Any) -> Any: ...


class Instruction:
    def __init__(self, opcode: int, name: str, flow: str, operands: tuple[str, ...]) -> None:
        self.opcode = opcode
        self.name = name
        self.operands = operands
        self.is_ending = flow in ("JUMPS", "RETURNS", "RAISES")
        self.jumps = "LABEL" in operands
        # The place of the operand that names the one register that it writes, or -1.
        self.target = operands.index("TARGET") if "TARGET" in operands else -1


class InstructionSet:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.by_name = {row[0]: Instruction(n, *row) for n, row in enumerate(machine.instructions)}
