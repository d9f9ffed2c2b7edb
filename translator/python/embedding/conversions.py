"""Python source that converts a value of each shape, in each direction.

On its way, a value is an int, a float or a bool if its host type is one, and else a handle or None.
"""

from collections.abc import Callable

from translator.facade import model
from translator.facade.model import Class, Member, Method, Parameter, Ref, Step
from translator.facade.notation import Operation, using
from translator.python.embedding.api import FLOAT, INT, LENT, NONE, Shape
from translator.python.embedding.entries import Argument, Call, Entries, lent_kind
from translator.python.embedding.glue import Glue, base_constructor, function_source
from translator.python.embedding.host_types import HostTypes
from translator.python.embedding.views import view_class

_UNCHANGED = ("bool", "int", "int32", "float", "handle", "writer", "token")
# The functions of `_embedding` that convert to the host and from it.
_NAMED = {
    **{"str": ("string", "text_of"), "bytes": ("byte_array", "bytes_of")},
    **{"any": ("values.to_host", "values.from_host"), "rest": ("", "values.from_array")},
    "big_int": ("values.to_big", "values.from_big"),
    "decimal": ("decimals.to_host", "decimals.from_host"),
    **{
        name: (f"dates.to_{name}", f"dates.from_{name}")
        for name in ("date", "datetime", "time", "timedelta")
    },
}
_FEW = 16  # numbers, which are cheaper to fetch one by one
_COPIES = {"list": "", "sequence": "", "set": "set", "row": "tuple", "frozenset": "frozenset"}


class Conversions:
    def __init__(self, glue: Glue) -> None:
        self.glue = glue
        self.types = HostTypes(glue)
        self.entries = Entries(glue, self.types, self)
        # For the library's own classes, what makes the bodies of the two functions.
        self.own: dict[Shape, tuple[Callable[[], list[str]], Callable[[], list[str]]]] = {}
        self.named: set[str] = set()  # the modules of `_embedding` that are used
        self._functions: dict[tuple[str, Shape], str] = {}

    def to_host(self, shape: Shape, value: str) -> str:
        return value if shape.name in _UNCHANGED else f"{self.function(shape, 0)}({value})"

    def from_host(self, shape: Shape, value: str, loans: str = "None") -> str:
        if shape.name in _UNCHANGED:
            return value
        return f"{self.function(shape, 1)}({value}{'' if shape.name in _NAMED else f', {loans}'})"

    def function(self, shape: Shape, is_inward: int) -> str:
        if shape.name in _NAMED:
            self.named.add((name := _NAMED[shape.name][is_inward]).partition(".")[0])
            return name
        if (key := ("from" if is_inward else "to", shape)) not in self._functions:
            self._functions[key] = name = f"{key[0]}_host_{len(self._functions)}"
            if shape in self.own:
                lines = self.own[shape][is_inward]()
            else:
                lines = self._inward(shape) if is_inward else self._outward(shape)
            params = ["handle", "loans=None"] if is_inward else ["value"]
            self.glue.define(function_source(name, params, lines))
        return self._functions[key]

    def maker(self, wrapper: Ref) -> str:
        """The function that makes a wrapper for a link."""
        link = self.glue.wiring.link
        return self.glue.caller(using(Member(model.NEW, wrapper, "", (link,), model.VOID)))

    def _outward(self, shape: Shape) -> list[str]:
        glue, types, first = self.glue, self.types, shape.arguments[0]
        match shape.name:
            case "optional":
                return [
                    f"return None if value is None else {self.to_host(types.boxed(first), 'value')}"
                ]
            case "boxed":
                return [f"return {self._box(first, 1)}({self.to_host(first, 'value')})"]
            case "tuple" | "entry":
                names = [f"item{number}" for number in range(len(shape.arguments))]
                items = map(self.to_host, map(types.item, shape.arguments), names)
                return [
                    f"{', '.join(names)}, = value",
                    f"return {self._packer(shape)}({', '.join(items)})",
                ]
            case "collection":
                variables = types.variables(shape)
                add = f"{glue.operation('add', **variables)}(copy, {self.to_host(first, 'item')})"
                start = f"copy = {glue.operation('new_list', **variables)}()"
                return [start, "for item in value:", f"    {add}", "return copy"]
            case "callable":
                return wrapping(str(shape), self._function_wrapper(shape))
        made = f"{self.maker(view_class(self.entries, shape).ref)}(link)"
        if shape.name == "cursor":  # it is new, and never comes back
            return [f"link = new_link(value, {str(shape)!r})", f"return {made}"]
        return wrapping(str(shape), made)

    def _inward(self, shape: Shape) -> list[str]:
        glue, types, first = self.glue, self.types, shape.arguments[0]
        match shape.name:
            case "optional":
                inner = self.from_host(types.boxed(first), "handle", "loans")
                return [f"return None if handle is None else {inner}"]
            case "boxed":
                return [
                    f"return {self.from_host(first, f'{self._box(first, 2)}(present(handle))')}"
                ]
            case "tuple" | "entry":
                items = [
                    self.from_host(types.item(each), f"{reader}(handle)", "loans")
                    for each, reader in zip(shape.arguments, self._readers(shape), strict=True)
                ]
                return ["present(handle)", f"return ({', '.join(items)},)"]
            case "array":
                copy = self.to_host(Shape("collection", shape.arguments), "items")
                fill = glue.operation("copy_to", **types.variables(shape))
                return [f"return lambda items, index: {fill}({copy}, handle, index)"]
            case "callable":
                return self._function_proxy(shape)
            case "iterable" | "iterator":
                return self._iteration(shape)
        return self._copy(shape)

    def _box(self, shape: Shape, way: int) -> str:
        type_ = self.types.of(shape)
        return self.glue.operation(
            self.glue.dialect.boxes.get(type_, ("", "box T", "unbox T"))[way], T=type_
        )

    def _packer(self, shape: Shape) -> str:
        if shape.name == "entry":
            return self.glue.operation("new_entry", **self.types.variables(shape))
        items = self.types.tuple_items(shape)
        params = tuple(each.result for each in items)
        return self.glue.caller(using(Member(model.NEW, items[0].owner, "", params, model.VOID)))

    def _readers(self, shape: Shape) -> list[str]:
        if shape.name == "entry":
            variables = self.types.variables(shape)
            return [self.glue.operation(name, **variables) for name in ("entry_key", "entry_value")]
        return [self.glue.caller(using(each)) for each in self.types.tuple_items(shape)]

    def _copy(self, shape: Shape) -> list[str]:
        glue, is_dict = self.glue, shape.name == "dict"
        item = Shape("entry", shape.arguments) if is_dict else self.types.item(shape.arguments[0])
        snapshot, size, get = (
            glue.operation(name, T=self.types.of(item))
            for name in ("snapshot", "snapshot_size", "snapshot_item")
        )
        source = "handle"
        if is_dict and "entries" in glue.dialect.operations:
            source = f"{glue.operation('entries', **self.types.variables(shape))}(handle)"
        converted = self.from_host(item, f"{get}(copy, index)", "loans")
        items = f"[{converted} for index in range({size}(copy))]"
        if not is_dict and shape.arguments[0] in (INT, FLOAT):
            items = f"{self._numbers(shape.arguments[0])} if {size}(copy) > {_FEW} else {items}"
        lines = [f"value = value_for(handle, {str(shape)!r})", "if value is None:"]
        lines += [
            f"    copy = {snapshot}({source})",
            f"    value = {_COPIES.get(shape.name, 'dict')}({items})",
        ]
        if shape.name in LENT:
            lines.append(
                f"    lend(loans, value, handle, {lent_kind(shape)!r}, {self._restorer(shape)})"
            )
        exact = _COPIES[shape.name] if shape.name in ("row", "frozenset") else ""
        return [*lines, f"return {exact}(value)"]

    def _numbers(self, item: Shape) -> str:
        """A list of the items of `copy`, which the host unboxes in one loop of its own."""
        glue, type_ = self.glue, self.types.of(item)
        if not glue.dialect.is_erased:
            return f"list_of_{item}({glue.operation('List<T>.ToArray()!0[]', T=type_)}(copy))"
        notation, (box, _, unbox) = glue.dialect.notation, glue.dialect.boxes[type_]
        ref, function = glue.support(f"{box}Reader"), notation.type(f"To{box}Function")
        this, finish = ("argument", 0), ("finish",)
        start = Method(
            model.NEW, "", [], model.VOID, [this, base_constructor(model.OBJECT), finish]
        )
        code: list[Step] = [("argument", 1), ("from_object", notation.type(box))]
        code += [("use", notation.member(unbox)), finish]
        read = Method(model.VIRTUAL, f"applyAs{box}", [Parameter("box", model.OBJECT)], type_, code)
        reader = glue.add_class(
            Class(ref, interfaces=[function], methods=[start, read], is_hidden=True)
        )
        steps = (
            ("use", notation.member("Collection.stream()Stream")),
            *(("allocate", ref), ("use", reader.member(start))),
            ("use", notation.member(f"Stream.mapTo{box}(To{box}Function){box}Stream")),
            ("use", notation.member(f"{box}Stream.toArray()T[]", T=type_)),
        )
        unboxing = Operation((notation.type("Collection"),), steps, model.OBJECT)
        return f"list_of_{item}({glue.caller(unboxing)}(copy))"

    def _restorer(self, shape: Shape) -> str:
        """A function that makes the host's collection like the changed copy."""
        glue, variables, items = self.glue, self.types.variables(shape), self.types.items(shape)

        def converted(variable: str, name: str) -> str:
            item = items[variable]
            own = f"host_for({name}, {lent_kind(item)!r}) or " if item.name in LENT else ""
            return own + self.to_host(item, name)

        if shape.name == "dict":
            pair = f"({converted('K', 'key')}, {converted('V', 'item')})"
            lines = [f"items = [{pair} for key, item in value.items()]"]
            lines += [
                f"{glue.operation('clear_dict', **variables)}(handle)",
                "for key, item in items:",
            ]
            lines.append(f"    {glue.operation('put', **variables)}(handle, key, item)")
        else:
            lines = [f"items = [{converted('T', 'item')} for item in value]"]
            if shape.name == "list":  # the host's may have a fixed size
                lines += ["if len(items) == size:", "    for index, item in enumerate(items):"]
                lines += [
                    f"        {glue.operation('set', **variables)}(handle, index, item)",
                    "    return",
                ]
            lines += [f"{glue.operation('clear', **variables)}(handle)", "for item in items:"]
            lines.append(f"    {glue.operation('add', **variables)}(handle, item)")
        name = f"restore_{len(glue.definitions)}"
        glue.define(function_source(name, ("handle", "value", "size"), lines))
        return name

    def _iteration(self, shape: Shape) -> list[str]:
        glue, variables = self.glue, self.types.variables(shape)
        item = self.from_host(
            self.types.items(shape)["T"], f"{glue.operation('next', **variables)}(iterator)"
        )
        return [
            "def items():",
            f"    iterator = {glue.operation('iterator', **variables)}(handle)",
            "    while has_next(iterator):",
            f"        yield {item}",
            "    finish_iterator(iterator)",
            f"value = value_for(handle, {str(shape)!r})",
            "value = Repeatable(items) if value is None else value",
            "return iter(value)" if shape.name == "iterator" else "return value",
        ]

    def _function_wrapper(self, shape: Shape) -> str:
        glue = self.glue
        member, (*params, result) = self.types.invoker(shape)
        is_erased = glue.dialect.is_erased
        class_ = glue.hidden_class(glue.support("PythonValue"), [member.owner] * is_erased)
        arguments = [
            Argument(f"a{number}", each, declared=member.params[number] if is_erased else None)
            for number, each in enumerate(params)
        ]
        expression = f"self({', '.join(each.variable for each in arguments)})"
        call = Call(expression, arguments, result, str(shape), member.result if is_erased else None)
        method = self.entries.add(class_, member.name, call)
        made = f"{self.maker(class_.ref)}(link)"
        if is_erased:
            return made
        delegate = Member(
            model.NEW, member.owner, "", (model.OBJECT, Ref("native", model.NATIVE)), model.VOID
        )
        code = (("address", class_.member(method)), ("use", delegate))
        return f"{glue.caller(Operation((class_.ref,), code, member.owner))}({made})"

    def _function_proxy(self, shape: Shape) -> list[str]:
        member, shapes = self.types.invoker(shape)
        names = [f"a{number}" for number in range(len(member.params))]
        return [
            f"value = value_for(handle, {str(shape)!r})",
            "if callable(value):",
            "    return value",
            f"def host_function({', '.join(names)}):",
            f"    return {self.host_call(member, 'handle', names, shapes)}",
            f"host_function.link = link = new_link(host_function, {str(shape)!r})",
            "attach(link, handle)",
            "return host_function",
        ]

    def host_call(
        self, member: Member, receiver: str, names: list[str], shapes: list[Shape]
    ) -> str:
        """Calls a method of the application's. The last shape is that of the result."""
        arguments = [receiver, *map(self.to_host, shapes, names)]
        call = f"{self.glue.caller(using(member), is_unlocked=True)}({', '.join(arguments)})"
        return call if shapes[-1] == NONE else self.from_host(shapes[-1], call)


def wrapping(kind: str, made: str) -> list[str]:
    """Gives the wrapper that the value has, or makes one around `link`."""
    return [
        f"handle = host_for(value, {kind!r})",
        "if handle is None:",
        "    if value is None:",
        f"        mismatch(value, {kind!r})",
        f"    link = new_link(value, {kind!r})",
        f"    handle = {made}",
        "    attach(link, handle)",
        "return handle",
    ]
