"""Names for live functions and classes, and routes by which a later process finds them again."""

import importlib
import itertools
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

# Steps from nothing to a live value: (("module", "interp.text"), ("attr", "EMPTY")).
Route = tuple[tuple[str, Any], ...]


class Refusal(Exception):
    """Something is outside restricted Python. Whoever knows the line reports it."""

    def __init__(self, message: str, *origins: tuple[str, int]) -> None:
        super().__init__(message)
        self.origins = origins  # remarks about other lines of the same function


def route_text(route: Route) -> str:
    forms = {"module": "{}", "named": "{}", "root": "root{}", "item": "[{}]", "call": ".baked"}
    return "".join(forms.get(step, ".{}").format(argument) for step, argument in route)


def is_baked(route: Route) -> bool:
    return ("call", "") in route


def global_route(module: str, qualified_name: str) -> Route:
    return (("module", module), *(("attr", part) for part in qualified_name.split(".")))


class Places:
    def __init__(self, roots: Callable[[], Iterable[object]], routes: dict[str, Route]) -> None:
        self.routes = routes  # of functions and classes, by name
        self._make_roots = roots
        self._values: dict[Route, Any] = {}
        self._names: dict[Any, str] = {}

    @cached_property
    def roots(self) -> list[object]:
        return list(self._make_roots())

    def named(self, name: str) -> Any:
        return self.resolve(self.routes[name])

    def resolve(self, route: Route) -> Any:
        if route not in self._values:
            source = self.resolve(route[:-1]) if len(route) > 1 else None
            self._values[route] = self._follow(source, *route[-1])
        return self._values[route]

    def name(self, definition: Any, route: Route | None = None) -> str:
        """`module.qualname`, and a number if another function or class has taken that.
        `route` is kept for what its module does not hold under that name."""
        if definition in self._names:
            return self._names[definition]
        name = plain = f"{definition.__module__}.{definition.__qualname__}"
        holder, home = self._declared(definition), (definition.__module__, definition.__qualname__)
        if holder is definition:
            route = global_route(*home)
        else:
            for number in itertools.count(2 if callable(holder) else 1):
                name = plain if number == 1 else f"{plain}#{number}"
                if name not in self.routes or self.named(name) is definition:
                    break
        if name not in self.routes:
            if route is None:
                raise Refusal(f"{plain} must be defined at the top level of its module")
            self.routes[name] = route
        self._values[self.routes[name]] = definition
        self._names[definition] = name
        return name

    def _declared(self, definition: Any) -> object:
        holder = self._values.get((("module", definition.__module__),))
        holder = holder or sys.modules.get(definition.__module__)
        for part in definition.__qualname__.split("."):
            holder = getattr(holder, part, None)
        return holder

    def _follow(self, source: Any, step: str, argument: Any) -> Any:
        match step:
            case "module":
                return importlib.import_module(argument)
            case "named":
                return self.named(argument)
            case "root":
                return self.roots[argument]
            case "attr":
                if hasattr(source, "__path__") and not hasattr(source, argument):
                    return importlib.import_module(f"{source.__name__}.{argument}")
                return getattr(source, argument)
            case "item":
                return (sorted(source) if isinstance(source, frozenset) else source)[argument]
            case "global":
                return source.__globals__[argument]
            case "cell":
                return source.__closure__[source.__code__.co_freevars.index(argument)].cell_contents
            case "type":
                return type(source)
        assert step == "call", step
        return source()
