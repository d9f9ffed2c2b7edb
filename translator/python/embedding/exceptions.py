"""The host's classes for Python's exceptions."""

import builtins

from translator.facade import model
from translator.facade.model import STRING, VOID, Class, Field, Member, Method, Ref
from translator.facade.notation import using
from translator.python.embedding.api import BOOL, DYNAMIC, STR
from translator.python.embedding.entries import Argument, Call, Entries
from translator.python.embedding.glue import Glue, function_source

KIND = "exception"
_RENAMED = {"BaseException": "PythonException", "Exception": "PythonError"}


def builtin_exception(glue: Glue, name: str) -> Ref:
    return glue.support(_RENAMED.get(name, name))


def register(glue: Glue, class_: Class, python_class: str) -> str:
    """A statement that lets exceptions of that class be thrown as this one."""
    number = glue.number_of(using(class_.member(class_.methods[0])))
    return f"errors.MAKERS[{python_class}] = {number}"


def add_builtin_exceptions(entries: Entries) -> list[str]:
    """Gives the statements that register them."""
    glue, statements = entries.glue, []
    found = {
        each
        for each in vars(builtins).values()
        if isinstance(each, type) and issubclass(each, BaseException)
    }
    message = [Argument("message", STR)]
    creation = Call(
        "adopt_exception(this, getattr(builtins, label)(message))", message, is_busy=False
    )
    for python in sorted(found, key=lambda each: (len(each.__mro__), each.__name__)):
        name, parent = python.__name__, python.__bases__[0].__name__
        base = (
            glue.dialect_type("exception")
            if parent == "object"
            else builtin_exception(glue, parent)
        )
        class_ = Class(builtin_exception(glue, name), base, doc=f"Python's {name}.")
        glue.add_wrapper(class_, is_exception=True)
        if not name.endswith("Group") and not name.startswith("Unicode"):
            class_.methods.append(entries.constructor(class_, creation, label=name))
        statements.append(register(glue, class_, name))
    _complete_root(entries, glue.classes[builtin_exception(glue, "BaseException").name])
    return statements


def _complete_root(entries: Entries, root: Class) -> None:
    glue, name = entries.glue, entries.glue.dialect.member_name
    # A message outlives its engine.
    root.fields.append(Field("message", STRING))
    message = Member(model.GET, root.ref, "message", (), STRING)
    code = [("argument", 0), ("use", message), ("finish",)]
    if glue.dialect.is_erased:
        root.methods.append(Method(model.VIRTUAL, "getMessage", [], STRING, code))
    else:
        root.methods.append(
            Method(model.VIRTUAL, "get_Message", [], STRING, code, property_name="Message")
        )
    set_message = glue.caller(using(message._replace(use=model.SET)))
    set_link = glue.caller(using(glue.link_field(root.ref, model.SET)))
    lines = [
        f"link = new_link(value, {KIND!r})",
        f"{set_link}(handle, link)",
        "attach(link, handle)",
    ]
    lines.append(f"{set_message}(handle, string(errors.message_of(value)))")
    glue.define(function_source("adopt_exception", ("handle", "value"), lines))

    test = "any(each.__name__ == name for each in type(self).__mro__)"
    call = Call(test, [Argument("name", STR)], BOOL, KIND, is_busy=False)
    entries.add(
        root, name("is_instance_of"), call, "Whether it has a base of that name, in Python."
    )
    call = Call("self", [], DYNAMIC, KIND, is_busy=False)
    entries.add(root, name("to_python"), call, "The exception's own object.")


def refusal(glue: Glue) -> Member:
    """Makes the exception for a call that could not be made at all."""
    return Member(model.NEW, glue.dialect_type("refusal"), "", (STRING,), VOID)
