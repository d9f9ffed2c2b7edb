import textwrap

import pytest

from translator.flow.printer import format_graph

CASES = {
    "a join of narrowed versions is the original": (
        """
        def f(s: Shape) -> Shape:
            if isinstance(s, Square):
                s.side = s.area()
            elif not isinstance(s, Circle):
                return Circle()
            return s
        """,
        "f(Square())",
        """
        b0(v0: p.Shape):
            v1: bool = isinstance[p.Square](v0)
            if v1 then b1 else b2
        b1:
            v2: p.Square = cast(v0)
            v3: int = call[p.Square.area](v2)
            setfield[p.Square.side](v2, v3)
            goto b3
        b2:
            v4: bool = isinstance[p.Circle](v0)
            if v4 then b3 else b4
        b3:
            return v0
        b4:
            v5: p.Circle = new()
            return v5
        """,
    ),
    "an assert narrows every alias": (
        """
        def f(s: Shape) -> int:
            alias = s
            assert isinstance(s, Square)
            return alias.side + s.twice()
        """,
        "f(Square())",
        """
        b0(v0: p.Shape):
            v1: p.Square = checked_cast(v0)
            v2: int = getfield[p.Square.side](v1)
            v3: int = call[p.Shape.twice](v0)
            v4: int = int_add(v2, v3)
            return v4
        """,
    ),
    "constants fold and prune": (
        """
        SIZES = (2, 8)
        def f(x: int) -> int:
            from translator.restricted.words import WORD_MAX
            if SIZES[0] + 1 > 3 or WORD_MAX < words.WORD_MIN:
                return {}[x]
            return -(x // SIZES[1] % 4)
        """,
        "f(1)",
        """
        b0(v0: int):
            v1: int = int_shr(v0, 3)
            v2: int = int_and(v1, 3)
            v3: int = int_sub(0, v2)
            return v3
        """,
    ),
    "a chain of tests is a switch": (
        """
        def f(x: int) -> int:
            if x == 1: y = 5
            elif x == 2: y = 6
            elif x == 4: y = 7
            elif x == 1: y = 0
            elif x == 8: y = 8
            else: y = x
            return y
        """,
        "f(1)",
        """
        b0(v0: int):
            switch v0 {1: b1(5), 2: b1(6), 4: b1(7), 8: b1(8)} else b1(v0)
        b1(v1: int):
            return v1
        """,
    ),
    "a handler catches, tests and raises again": (
        """
        class Oops(Error): pass
        def fail() -> NoReturn: raise Oops
        def f(s: Shape) -> int:
            try:
                s.area()
                fail()
            except Oops:
                return s.area()
        """,
        "f(Square())",
        """
        b0(v0: p.Shape):
            v1: int = call_method[p.Shape.area](v0) else b1
            call[p.fail]() else b1
            unreachable
        b1:
            v2: translator.restricted.context.Error = catch()
            v3: bool = isinstance[p.Oops](v2)
            if v3 then b2 else b3
        b2:
            v4: int = call_method[p.Shape.area](v0)
            return v4
        b3:
            raise(v2)
            propagate
        """,
    ),
    "hints and displays are single operations": (
        """
        def f(s: Shape) -> Array[Shape]:
            hints.recalls(s, "items", Circle)
            return array_of(Shape, [hints.promote(s)])
        """,
        "f(Square())",
        """
        b0(v0: p.Shape):
            v1: bool = hint[recalls](v0, 'items', 'p.Circle')
            v2: p.Shape = hint[promote](v0)
            v3: [p.Shape = new_array(1)
            array_set(v3, 0, v2)
            return v3
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_graph(translate, case):
    source, main, expected = CASES[case]
    text = format_graph(translate(source, main).graph("p.f"))
    assert text[text.index("\n") :] == textwrap.dedent(expected)


def test_only_overridden_and_extensible_methods_are_dispatched(translate):
    source = """
        @hints.extensible
        class Open:
            @hints.extensible
            def later(self) -> None: pass
            def fixed(self) -> None: self.later()
        """
    unit = translate(source, "Square().twice(); Open().fixed()")
    assert unit.classes["p.Shape"].methods == {"area": "p.Shape.area"}
    assert unit.classes["p.Open"].methods == {"later": "p.Open.later"}
    assert [name for name, f in unit.functions.items() if f.owner] == [
        "p.Open.later",
        "p.Shape.area",
        "p.Square.area",
    ]
    assert [c.name for c in unit.classes.values() if c.final and c.module == "p"] == ["p.Square"]
    assert unit.graph("p.Open.fixed").entry.ops[0].name == "call_method"


def test_raising_spreads_through_callers_and_overrides(translate):
    source = """
        class Odd(Shape):
            def area(self) -> int: raise Error
        def quiet(s: Shape) -> None:
            try: s.twice()
            except Error: pass
        """
    unit = translate(source, "quiet(Odd()); quiet(Square())")
    raising = {name for name, function in unit.functions.items() if function.can_raise}
    assert raising == {"p.Odd.area", "p.Shape.area", "p.Square.area", "p.Shape.twice"}


def test_initial_values_come_from_class_bodies_alone(translate):
    source = """
        class A:
            mro: int
            zero: int = 0
            size: int = 1
        class B(A):
            size = 2
        def f() -> A: return B()
        """
    ops = translate(source, "f()").graph("p.f").entry.ops
    assert [(op.attr, op.args[1].value) for op in ops[1:]] == [(("p.A", "size"), 2)]
