"""The classes that every library has: its engine, and objects of unknown type."""

from translator.facade import model
from translator.facade.model import OBJECT, VOID, Class, Field, Member, Method, Parameter, Step
from translator.facade.notation import using
from translator.python.embedding.api import (
    ANY,
    BIG_INT,
    BOOL,
    BYTES,
    DYNAMIC,
    FLOAT,
    INT,
    STR,
    Shape,
)
from translator.python.embedding.conversions import Conversions, wrapping
from translator.python.embedding.entries import HANDLE, Argument, Call
from translator.python.embedding.glue import base_constructor

# The entries that close an engine and lift a limit come first, and are never cancelled.
FIRST_CANCELLABLE = 2
_THIS, _FINISH = ("argument", 0), ("finish",)
_INT32, _NAME, _REST = Shape("int32"), Argument("name", STR), Argument("arguments", Shape("rest"))
_KEY, _VALUE = Argument("key", ANY), Argument("value", ANY)
_ENGINE_DOC = """One copy of the library's state. Any number of threads may call it, one at a time.

Static methods and constructors use the current engine, and an object uses the one that made it."""


class Support:
    def __init__(self, conversions: Conversions) -> None:
        self.conversions = conversions
        self.glue = conversions.glue
        self.entries = conversions.entries
        self.dialect = self.glue.dialect
        self.name = self.dialect.member_name

    def add_all(self, has_decimals: bool) -> None:
        glue, resource = self.glue, self.glue.dialect_type("resource")
        engine = glue.add_wrapper(
            Class(self.entries.engine, interfaces=[resource], doc=_ENGINE_DOC, is_final=True)
        )
        doc = "Applies to the calls of the thread that made it, until it is closed."
        limit = glue.add_wrapper(
            Class(glue.support("CallLimit"), interfaces=[resource], doc=doc, is_final=True)
        )
        close = self.dialect.special_names["close"]
        doc = "Runs exit functions and flushes files. Later calls fail."
        self.entries.add(engine, close, Call("close()", receiver="engine", is_busy=False), doc)
        self.entries.add(limit, close, Call("lift_limit(self)", receiver="limit", is_busy=False))
        self._add_objects(has_decimals)

        def add(name: str, expression: str, argument: Argument, result: Shape, doc: str) -> None:
            call = Call(expression, [argument], result, "engine", is_busy=False)
            self.entries.add(engine, self.name(name), call, doc)

        self.conversions.types.own[Shape("limit")] = limit.ref
        made = f"return {self.conversions.maker(limit.ref)}(new_link(value, 'limit'))"
        self.conversions.own[Shape("limit")] = (lambda: [made], list)
        duration = Argument("limit", HANDLE, declared=glue.dialect_type("timedelta"))
        doc = "Cancels the calls that this thread has running once that time has passed."
        add("time_limit", "limit_calls(nanoseconds_in(limit), None)", duration, Shape("limit"), doc)
        if "token" in self.dialect.types:
            doc = "Cancels this thread's calls when the token says so."
            add(
                "cancel_with",
                "limit_calls(-1, token)",
                Argument("token", Shape("token")),
                Shape("limit"),
                doc,
            )
        for name, stream in (("set_output", "stdout"), ("set_error", "stderr")):
            doc = f"Sends sys.{stream} there, or to the console again if it is null."
            add(
                name,
                f"redirect({stream!r}, writer)",
                Argument("writer", Shape("writer")),
                Shape("None"),
                doc,
            )
        doc = "Any module that was translated with the library."
        add("import_module", "__import__(name) and sys.modules[name]", _NAME, DYNAMIC, doc)
        start = [
            _THIS,
            *glue.wiring.new_engine(),
            base_constructor(engine.ref, (glue.wiring.link,)),
        ]
        engine.methods.append(Method(model.NEW, "", [], VOID, [*start, _FINISH]))
        self._add_selection(engine)

    def _add_selection(self, engine: Class) -> None:
        glue, notation, own = self.glue, self.dialect.notation, engine.ref
        statics = glue.add_class(Class(glue.support("Engines"), is_hidden=True, is_static=True))
        initializer = Method(model.NEW, "initializer", [], VOID, [], is_hidden=True)
        statics.methods.append(initializer)
        reads: list[Step] = []
        for name, type_ in (("selection", glue.dialect_type("selection")), ("standard", own)):
            statics.fields.append(Field(name, type_, is_static=True, is_final=True))
            field = Member(model.SET_STATIC, statics.ref, name, (), type_)
            new = using(Member(model.NEW, type_, "", (), VOID))
            initializer.code += [*new.before, *new.code, ("use", field)]
            reads.append(("use", field._replace(use=model.GET_STATIC)))
        initializer.code.append(_FINISH)
        selection, standard = reads
        get, select = (
            ("use", notation.member(self.dialect.operations[name]))
            for name in ("selected", "select")
        )

        choose = [
            ("argument", 0),
            ("jump_if", "null", "eq", 0),
            ("argument", 0),
            ("from_object", own),
        ]
        choose += [_FINISH, ("label", 0), standard, _FINISH]
        statics.methods.append(
            Method(model.STATIC, "choose", [Parameter("selected", OBJECT)], own, choose)
        )
        code = [selection, get, ("use", statics.member(statics.methods[-1])), _FINISH]
        doc = "The engine that is in use here, or else the one that the library starts with."
        engine.methods.append(Method(model.STATIC, self.name("current"), [], own, code, doc))

        doc = "While it is open, its engine is the current one."
        scope = Class(
            glue.support("EngineScope"),
            OBJECT,
            [glue.dialect_type("resource")],
            doc=doc,
            is_final=True,
        )
        glue.add_class(scope).fields.append(Field("previous", OBJECT))
        previous = Member(model.SET, scope.ref, "previous", (), OBJECT)
        code = [_THIS, base_constructor(OBJECT), _THIS, selection, get, ("use", previous)]
        code += [selection, ("argument", 1), select, _FINISH]
        scope.methods.append(
            Method(model.NEW, "", [Parameter("engine", own)], VOID, code, is_hidden=True)
        )
        code = [selection, _THIS, ("use", previous._replace(use=model.GET)), select, _FINISH]
        scope.methods.append(
            Method(model.VIRTUAL, self.dialect.special_names["close"], [], VOID, code)
        )
        code = [("allocate", scope.ref), _THIS, ("use", scope.member(scope.methods[0])), _FINISH]
        doc = "Makes this the current engine until the result is closed."
        engine.methods.append(Method(model.VIRTUAL, self.name("use"), [], scope.ref, code, doc))

    def _add_objects(self, has_decimals: bool) -> None:
        glue = self.glue
        doc = "Stands for a Python object, and has its equality, hash and text."
        root = glue.add_wrapper(Class(glue.support("PythonValue"), doc=doc))
        for name, call in {
            self.name("equals"): Call(
                "values.equals(self, other)", [Argument("other", HANDLE)], BOOL
            ),
            self.dialect.special_names["hash"]: Call("values.hash_code(self)", [], _INT32),
            self.name("to_string"): Call("str(self)", [], STR),
        }.items():
            self.entries.add(root, name, call._replace(receiver="any", is_busy=False))

        doc = "A Python object whose type is not known. None is null."
        dynamic = glue.add_wrapper(
            Class(self.conversions.types.of(DYNAMIC), root.ref, doc=doc, is_final=True)
        )
        outward = ["if value is None:", "    return None"]
        outward += wrapping("dynamic", f"{self.conversions.maker(dynamic.ref)}(link)")
        self.conversions.own[DYNAMIC] = (
            lambda: outward,
            lambda: ["return values.from_host(handle)"],
        )
        readers = {"long": INT, "big_integer": BIG_INT, "double": FLOAT, "boolean": BOOL}
        readers |= {"string": STR, "bytes": BYTES, "object": ANY}
        readers |= {"decimal": Shape("decimal")} if has_decimals else {}
        calls = {f"as_{name}": Call("self", [], shape) for name, shape in readers.items()}
        calls |= {
            "get": Call("getattr(self, name)", [_NAME], DYNAMIC),
            "set": Call("setattr(self, name, value)", [_NAME, _VALUE]),
            "call": Call("self(*arguments)", [_REST], DYNAMIC),
            "call_with": Call(
                "self(*arguments, **keywords)",
                [Argument("keywords", DYNAMIC), _REST],
                DYNAMIC,
            ),
            "call_method": Call("getattr(self, name)(*arguments)", [_NAME, _REST], DYNAMIC),
            "get_item": Call("self[key]", [_KEY], DYNAMIC),
            "set_item": Call("self[key] = value", [_KEY, _VALUE]),
            "size": Call("len(self)", [], _INT32),
            "items": Call("self", [], Shape("iterable", (DYNAMIC,))),
            "type_name": Call("values.type_name(self)", [], STR),
        }
        for name, call in calls.items():
            self.entries.add(dynamic, self.name(name), call._replace(receiver="any", is_busy=False))
        self.entries.add(dynamic, self.name("of"), Call("value", [_VALUE], DYNAMIC, is_busy=False))
