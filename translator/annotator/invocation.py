"""Calls of declared functions: binding arguments, and choosing the instance of a generic one."""

from collections.abc import Sequence

from translator.annotator.declarations import Signature, value_type
from translator.annotator.emitter import BlockEnded, Emitter
from translator.annotator.patterns import NEVER, Pattern, is_class_parameter, variables_of
from translator.annotator.places import Refusal, global_route
from translator.annotator.values import Abstract, Static, constant, is_known
from translator.flow import types
from translator.flow.model import Value
from translator.flow.types import NULL, Type
from translator.restricted import host as host_module

Keywords = dict[str, Abstract]


def call_function(
    emitter: Emitter,
    name: str,
    args: Sequence[Abstract],
    keywords: Keywords | None = None,
    method: tuple[Type, str] | None = None,
) -> Value:
    """With `method`, the call is left for the linker to make direct or dispatched."""
    signature: Signature = emitter.ask("signature", name)
    pairs = list(zip(signature.params, bind(emitter, name, args, keywords or {}), strict=True))
    bindings: tuple[tuple[str, Type], ...] = ()
    declared = name
    if signature.is_generic:
        bindings = _infer_bindings(emitter, [(param.pattern, arg) for param, arg in pairs])
        name, method = emitter.ask("specialize", name, bindings), None
    values = []
    for param, arg in pairs:
        if not is_class_parameter(param.pattern):
            try:
                values.append(
                    emitter.coerce(arg, value_type(emitter.close(param.pattern, bindings)))
                )
            except Refusal as refusal:
                message = f"argument `{param.name}` of {name}: {refusal}"
                raise Refusal(message, *refusal.origins) from None
    result_type = value_type(emitter.close(signature.result, bindings))
    if _is_primitive(declared):
        return emitter.emit("host", values, result_type, declared.rpartition(".")[2])
    result = emitter.emit("call_method" if method else "call", values, result_type, method or name)
    if not name.startswith("translator.restricted."):
        emitter.may_fail()
    if signature.promised == NEVER:
        raise BlockEnded
    promised = value_type(emitter.close(signature.promised, bindings))
    if promised != result_type and types.is_class(promised):
        return emitter.emit("checked_cast", [result], promised)
    return result


def _is_primitive(name: str) -> bool:
    module, _, last = name.rpartition(".")
    primitive = host_module.PRIMITIVES.get(last)
    return primitive is not None and primitive.body.__module__ == module


def call_support(emitter: Emitter, qualified_name: str, *args: Abstract) -> Value:
    """Call a function of `translator.restricted`, such as "strings.join"."""
    module, _, name = qualified_name.partition(".")
    function = emitter.load(global_route(f"translator.restricted.{module}", name))
    assert isinstance(function, Static)
    return call_function(emitter, function.name, args)


def host(emitter: Emitter, name: str, *args: Abstract) -> Value:
    """A string primitive that stands for an operator, folded if its operands are known."""
    known = [arg.value for arg in args if is_known(arg)]
    if len(known) == len(args) and name in ("str_len", "str_from_int", "str_from_unit"):
        try:
            return emitter.value(constant(host_module.PRIMITIVES[name].body(*known)))
        except (TypeError, ValueError) as error:
            raise Refusal(f"this operation on constants fails: {error}") from None
    return call_support(emitter, f"host.{name}", *args)


def bind(
    emitter: Emitter, name: str, args: Sequence[Abstract], keywords: Keywords
) -> list[Abstract]:
    """The argument of each parameter, in order."""
    signature: Signature = emitter.ask("signature", name)
    if len(args) > signature.positional:
        raise Refusal(f"{name} takes {signature.positional} positional arguments, not {len(args)}")
    bound, unused = list(args), dict(keywords)
    for param in signature.params[len(args) :]:
        if param.name in unused:
            bound.append(unused.pop(param.name))
        elif param.default is not None:
            bound.append(emitter.load(param.default))
        else:
            raise Refusal(f"the call of {name} lacks the argument `{param.name}`")
    if unused:
        raise Refusal(f"{name} got an unexpected argument `{next(iter(unused))}`")
    return bound


def _infer_bindings(
    emitter: Emitter, pairs: list[tuple[Pattern, Abstract]]
) -> tuple[tuple[str, Type], ...]:
    # A container fixes its variable exactly; bare values only have to fit it.
    exact: dict[str, Type] = {}
    loose: dict[str, list[Abstract]] = {}
    for pattern, arg in sorted(pairs, key=lambda pair: bool(emitter.sites_of(pair[1]))):
        if isinstance(pattern, str):
            continue
        if pattern[0] == "var":
            loose.setdefault(pattern[1], []).append(arg)
        elif pattern[0] == "type":
            _match(emitter, pattern[1], emitter.as_type(arg), exact)
        else:
            _match(emitter, pattern, emitter.type_of(arg), exact)
    for variable, values in loose.items():
        if exact.get(variable, NULL) == NULL:
            exact[variable] = emitter.common_type(values)
    variables = dict.fromkeys(name for pattern, _ in pairs for name in variables_of(pattern))
    return tuple((name, exact[name]) for name in variables if name in exact)


def _match(emitter: Emitter, pattern: Pattern, type_: Type, bindings: dict[str, Type]) -> None:
    if isinstance(pattern, str):
        return
    parts: Sequence[Type] = ()
    if pattern[0] == "var":
        bindings.setdefault(pattern[1], type_)
    elif pattern[0] == "array" and types.is_array(type_):
        parts = (type_[1:],)
    elif pattern[0] == "function" and types.is_function(type_):
        params, result = types.signature_of(type_)
        parts = (result, *params)
    elif pattern[0] == "instance":
        parts = (pattern[1], *(emitter.arguments_of(type_, pattern[1]) or ()))
    for part_pattern, part in zip(pattern[1:], parts, strict=False):
        _match(emitter, part_pattern, part, bindings)
