"""The Python classes that stand for the host's implementations of a library's interfaces."""

from translator.facade.model import Member
from translator.python.embedding import api
from translator.python.embedding.api import Attribute, Function
from translator.python.embedding.conversions import Conversions
from translator.python.embedding.glue import function_source
from translator.python.embedding.members import Offer


def proxy_class(
    conversions: Conversions, name: str, base: str, methods: list[tuple[Offer, Member]]
) -> list[str]:
    """The statements that define it."""
    lines, after = ["def __init__(self, handle):", "    self._handle = handle"], []
    for offer, member in methods:
        own = offer.source
        params = passed = [each.variable for each in offer.call.arguments]
        if isinstance(own, Attribute):
            lines.append(f"@{own.name}.setter" if passed else "@property")
        else:
            params = _signature(own)
            passed = [own.parameters[int(each[1:])].name for each in passed]
            if any(each.default for each in own.parameters):
                for defaults in ("__defaults__", "__kwdefaults__"):
                    after.append(f"{name}.{own.name}.{defaults} = {base}.{own.name}.{defaults}")
        helper = _caller(conversions, offer, member)
        lines.append(f"def {own.name}({', '.join(['self', *params])}):")
        lines.append(f"    return {helper}({', '.join(['self._handle', *passed])})")
    body = "".join(f"\n    {line}" for line in lines)
    return [f"class {name}(values.Borrowed, {base}):{body}", *after]


def _caller(conversions: Conversions, offer: Offer, member: Member) -> str:
    """It is apart from the method, whose parameters could hide the glue's own names."""
    variables = [f"a{number}" for number in range(len(member.params))]
    shapes = [*(each.shape for each in offer.call.arguments), offer.call.result]
    call = conversions.host_call(member, "handle", variables, shapes)
    name = f"_call_{len(conversions.glue.definitions)}"
    conversions.glue.define(function_source(name, ["handle", *variables], [f"return {call}"]))
    return name


def _signature(function: Function) -> list[str]:
    """Its defaults are copied from the original."""
    params: list[str] = []
    for each in function.parameters:
        if each.kind == api.KEYWORD and not any(name[0] == "*" for name in params):
            params.append("*")
        stars = {api.REST: "*", api.OPTIONS: "**"}.get(each.kind, "")
        params.append(stars + each.name + "=None" * (each.default is not None))
    return params
