"""Calls."""

from __future__ import annotations

from interp.compiler import cautions
from interp.compiler import nodes as ast
from interp.compiler.flow_graph import NOTHING
from interp.compiler.generation.expressions import ExpressionGenerator, has_star

# A call by one of these names may reach a built-in function that looks at its caller.
_CURIOUS = frozenset("globals locals vars dir exec eval compile _getframe".split())


class CallGenerator(ExpressionGenerator):
    def Call(self, node: ast.Call) -> int:
        top, function = self.top, node.func
        self.caution(cautions.in_call(node), function)
        name = getattr(function, "id", None) or getattr(function, "attr", None)
        self.check_keywords(node.keywords)
        if name is not None and name.endswith("collect"):
            # Stale temporaries must not hold objects alive through `gc.collect()`.
            for register in range(top, self.register_count):
                self.emit("move", self.constant(None), register)
        if isinstance(function, ast.Attribute) and name not in _CURIOUS:
            if not _is_spread(node.args, node.keywords):
                return self._call_method(node, function)
        callee = self.value(function)
        if name == "super" and not node.args and not node.keywords and self._can_call_super():
            first = self.machine.FIRST_VARIABLE
            if self.parameters[0] in self.scope.cells:
                first = self.produce("cell_contents", first)
            return self.replace(top, "call_super", callee, self.cell_of("__class__"), first)
        if name in _CURIOUS or (name == "type" and len(node.args) == 3):
            callee = self.replace(top, "show_frame", callee)
        return self.call(top, callee, [], node.args, node.keywords)

    def check_keywords(self, keywords: list[ast.keyword]) -> None:
        seen = set()
        for keyword in keywords:
            self.check_assignable(keyword.arg)
            if keyword.arg is not None and keyword.arg in seen:
                raise self.error(f"keyword argument repeated: {keyword.arg}", keyword)
            seen.add(keyword.arg)

    def _can_call_super(self) -> bool:
        args = getattr(self.root, "args", None)
        has_first = bool(self.scope.comprehension or (args and args.posonlyargs + args.args))
        return has_first and "__class__" in self.free_registers

    def _call_method(self, node: ast.Call, function: ast.Attribute) -> int:
        top, owner, name = self.top, self.value(function.value), self.scope.mangle(function.attr)
        self.point_at_name(function)
        if not node.args and not node.keywords:
            return self.replace(top, "call_method", name, NOTHING, [owner])
        method = self.produce("find_method", owner, name)
        receiver = self.produce("method_receiver", method, owner, name)
        return self.call(top, method, [receiver], node.args, node.keywords, "call_found")

    def call(
        self,
        top: int,
        callee: int,
        first: list[int],
        args: list[ast.expr],
        keywords: list[ast.keyword],
        instruction: str = "call",
    ) -> int:
        """`first` are arguments that have been computed."""
        values = [keyword.value for keyword in keywords]
        if not _is_spread(args, keywords):
            names = self.keyword_names([keyword.arg for keyword in keywords])
            return self.replace(top, instruction, callee, names, first + self.values(args + values))
        if len(args) == 1 and isinstance(args[0], ast.Starred) and not first:
            positional = self.value(args[0].value)
        else:
            positional = self.tuple_of(args)
        if first:
            add, leading = self.binary_operator(ast.Add()), self.produce("build_tuple", first)
            positional = self.produce("binary", add, leading, positional)
        keys = [
            ast.place(ast.Constant(keyword.arg), keyword, keyword) if keyword.arg else None
            for keyword in keywords
        ]
        options = self.mapping(keys, values, "merge_options", callee) if keywords else NOTHING
        return self.replace(top, "call_spread", callee, positional, options)


def _is_spread(args: list[ast.expr], keywords: list[ast.keyword]) -> bool:
    return has_star(args) or None in [keyword.arg for keyword in keywords]
