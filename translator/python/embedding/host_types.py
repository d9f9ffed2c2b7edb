"""The host's type for each shape, with the tuples and functions that Java's library lacks."""

from translator.facade import model
from translator.facade.model import OBJECT, VOID, Class, Field, Member, Method, Parameter, Ref, Step
from translator.facade.wiring import OBJECTS, channel_of
from translator.flow.types import array_of
from translator.python.embedding.api import NONE, Shape
from translator.python.embedding.glue import Glue, base_constructor
from translator.python.embedding.java import CALLABLES

_BASIC = {
    **{"None": VOID, "bool": model.BOOL, "int": model.LONG, "int32": model.INT},
    **{"float": model.DOUBLE, "str": model.STRING, "bytes": model.BYTES},
    **{"any": OBJECT, "handle": OBJECT, "rest": model.array_of(OBJECT)},
}
# These have the type and the view of another shape.
SYNONYMS = {"row": "sequence", "iterator": "iterable"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


class HostTypes:
    def __init__(self, glue: Glue) -> None:
        self.glue = glue
        self.dialect = glue.dialect
        self.own = {Shape("dynamic"): glue.support("PythonObject")}

    def of(self, shape: Shape) -> Ref:
        if (known := self.own.get(shape) or _BASIC.get(shape.name)) is not None:
            return known
        match shape.name:
            case "boxed" | "optional":
                inner = self.of(shape.arguments[0])
                if inner in self.dialect.boxes:
                    return self.dialect.notation.type(self.dialect.boxes[inner][0])
                return (
                    self.dialect.notation.type("Nullable<T>", T=inner) if inner.is_value else inner
                )
            case "tuple":
                return self.tuple_items(shape)[0].owner
            case "callable":
                return self.invoker(shape)[0].owner
        return self.glue.dialect_type(SYNONYMS.get(shape.name, shape.name), **self.variables(shape))

    def boxed(self, shape: Shape) -> Shape:
        return shape if channel_of(self.of(shape)) == OBJECTS else Shape("boxed", (shape,))

    def item(self, shape: Shape) -> Shape:
        """As the argument of a generic type."""
        return self.boxed(shape) if self.dialect.is_erased and shape != NONE else shape

    def items(self, shape: Shape) -> dict[str, Shape]:
        names = "KV" if len(shape.arguments) == 2 else "T"
        return dict(zip(names, map(self.item, shape.arguments), strict=False))

    def variables(self, shape: Shape) -> dict[str, Ref]:
        return {name: self.of(each) for name, each in self.items(shape).items()}

    def tuple_items(self, shape: Shape) -> list[Member]:
        items = [self.of(self.item(each)) for each in shape.arguments]
        variables = _variables(len(items))
        if self.dialect.is_erased:
            owner, use, names = self._java_tuple(variables), model.VIRTUAL, _ORDINALS[: len(items)]
        else:
            owner, use = self.dialect.notation.type("ValueTuple"), model.GET
            names = tuple(f"Item{number}" for number in range(1, len(items) + 1))
        return [
            Member(use, owner.of(*items), name, (), variable)
            for name, variable in zip(names, variables, strict=True)
        ]

    def invoker(self, shape: Shape) -> tuple[Member, list[Shape]]:
        """The method of a function's type, and the shapes of its arguments and result there."""
        given = [each for each in shape.arguments if each != NONE]
        types = [self.of(self.item(each)) for each in given]
        has_result, variables = shape.arguments[-1] != NONE, _variables(len(given))
        params, result = (variables[:-1], variables[-1]) if has_result else (variables, VOID)
        if not self.dialect.is_erased:
            owner = self.dialect.notation.type("Func" if has_result else "Action")
            member = Member(model.VIRTUAL, owner.of(*types), "Invoke", params, result)
        elif (text := _standard_callable(shape)) is not None:
            named = {f"T{number}": each for number, each in enumerate(types)}
            member = self.dialect.notation.member(text, **named)
        else:
            name, verb = ("Function", "apply") if has_result else ("Consumer", "accept")
            owner = self.glue.support(f"{name}{len(params)}", model.INTERFACE)
            method = Method(model.VIRTUAL, verb, _parameters(params), result, [])
            self.glue.add_class(Class(owner.of(*variables), methods=[method]))
            member = Member(model.VIRTUAL, owner.of(*types), verb, params, result)
        declared = zip((*member.params, member.result), shape.arguments, strict=True)
        return member, [
            self.item(each) if type_.kind == model.VARIABLE else each for type_, each in declared
        ]

    def _java_tuple(self, variables: tuple[Ref, ...]) -> Ref:
        """As a list, it has equality, a hash and a text by its items."""
        ref, base = (
            self.glue.support(f"Tuple{len(variables)}"),
            self.dialect.notation.type("AbstractList<object>"),
        )
        field, this = Field("items", Ref(array_of(OBJECT.name), model.NATIVE)), ("argument", 0)
        member = Member(model.GET, ref, field.name, (), field.type)
        items: list[Step] = [this, ("use", member)]
        read, finish = ("array_get", field.type.name), ("finish",)
        make = [this, base_constructor(base), this, ("int32", len(variables)), ("array", OBJECT)]
        methods = []
        for number, variable in enumerate(variables):
            make += [
                ("dup",),
                ("int32", number),
                ("argument", number + 1),
                ("array_set", field.type.name),
            ]
            code = [*items, ("int32", number), read, finish]
            methods.append(Method(model.VIRTUAL, _ORDINALS[number], [], variable, code))
        make += [("use", member._replace(use=model.SET)), finish]
        index = [Parameter("index", model.INT)]
        methods += [
            Method(model.NEW, "", _parameters(variables), VOID, make),
            Method(model.VIRTUAL, "get", index, OBJECT, [*items, ("argument", 1), read, finish]),
            Method(model.VIRTUAL, "size", [], model.INT, [("int32", len(variables)), finish]),
        ]
        doc = "A Python tuple of this length."
        self.glue.add_class(
            Class(ref.of(*variables), base, [], [field], methods, doc, is_final=True)
        )
        return ref


def _variables(count: int) -> tuple[Ref, ...]:
    return tuple(Ref(str(number), model.VARIABLE) for number in range(count))


def _parameters(types: tuple[Ref, ...]) -> list[Parameter]:
    return [Parameter(f"value{number}", each) for number, each in enumerate(types, 1)]


def _standard_callable(shape: Shape) -> str | None:
    names = [each.name for each in shape.arguments]
    for pattern, text in CALLABLES.items():
        if len(wanted := pattern.split()) == len(names):
            if all(first in ("_", second) for first, second in zip(wanted, names, strict=True)):
                return text
    return None
