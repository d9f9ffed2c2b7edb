"""The functions that have been made and that something may call, out of inference's sight: built-in
code, or a call on a value of which nothing is known."""

from collections.abc import Container, Iterator
from functools import cache

from interp.code import CLASS_BODY, MODULE_BODY, Code, ModuleCode
from interp.host.generated_methods import MAKER
from interp.instructions.encoding import decode
from interp.objects.functions import W_Function
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.python.hooks.shared import Hooks
from translator.specializer.inference import Entry

# A program that uses one of these may call a function without spelling its name.
_BY_COMPUTED_NAME = ("getattr", "globals", "vars", "__dict__", "eval", "exec", "methodcaller")
# In the standard library, these are not worth compiling unless a call is in sight.
_SELDOM_BUSY = frozenset(
    """__class_getitem__ __copy__ __deepcopy__ __dir__ __init_subclass__ __reduce__ __reduce_ex__
    __repr__ __set_name__ __sizeof__""".split()
)
_MOST_LIBRARY_RECEIVERS = 2


class Uncalled:
    def __init__(self, hooks: Hooks, included: Container[str], profiled: Container[Code]) -> None:
        self.hooks = hooks
        self.included = included  # the modules that are imported by computed names
        self.profiled = profiled  # the codes that a profile has seen running
        self._names_in = cache(_names_in)

    def entries(self) -> Iterator[Entry]:
        """Inference asks until there are no new ones. Since its budget may run out, a package's
        functions wait while there are any that the code so far spells, outside of its imports."""
        hooks = self.hooks
        written = [code for code in hooks.routines if not hooks.builder_of(code).is_standard]
        mentioned = {name for code in written for name in self._names_in(code)}
        running = [code for code in written if code.kind < CLASS_BODY or hooks.is_own(code)]
        spelled = {name for code in running for name in self._names_in(code)}

        def is_urgent(code: Code) -> bool:
            if not hooks.builder_of(code).is_installed or code in self.profiled:
                return True
            return code.name.text in spelled or (
                _is_implicit(code) and code.name.text not in _SELDOM_BUSY
            )

        exposed: set[ModuleCode] = set()
        for name, builder in hooks.loaded.builders.items():
            body = builder.module.body
            if body is not None and not builder.is_standard:
                if name in self.included or body in self.profiled:
                    yield hooks.routine(body), [hooks.function_atom(body)]
                if name in self.included or not builder.mentioned.isdisjoint(_BY_COMPUTED_NAME):
                    exposed.add(builder.module)
        made = self._made()
        codes = [code for code in made if self._may_be_called(code, mentioned, exposed)]
        if any(is_urgent(code) and code not in hooks.routines for code in codes):
            codes = list(filter(is_urgent, codes))
        codes.sort(key=lambda code: (not hooks.is_own(code), code.name.text not in spelled))
        for code in codes:
            arguments = [ANY] * code.parameter_count()
            for first in self._receivers(code) if code.positional > 0 else [ANY]:
                yield hooks.routine(code), [made[code], *[first, *arguments[1:]][: len(arguments)]]

    def _made(self) -> dict[Code, Prediction]:
        atoms, made = self.hooks.atoms, dict[Code, Prediction]()
        for atom in atoms.each(atoms.of_type(self.hooks.runtime.class_name(W_Function))):
            for code in self.hooks.classes.codes_of(atom.bit):
                made[code] = made.get(code, NOTHING) | atom.bit
        return made

    def _may_be_called(self, code: Code, mentioned: set[str], exposed: set[ModuleCode]) -> bool:
        hooks, name = self.hooks, code.name.text
        if name == MAKER or (name == "__repr__" and code.qualname.text.startswith(MAKER)):
            return False
        if hooks.builder_of(code).is_standard:
            if name in _SELDOM_BUSY or code.module.name.text in hooks.skimmed:
                return False
            if (code.module, code.qualname.text.partition(".")[0]) in hooks.replaced:
                return False
            if code in hooks.owners:
                family = hooks.classes.family_of(hooks.owners[code])
                if not any(each.code.name.text in mentioned for each in family):
                    return False
            elif name.startswith("__"):
                return False
        is_named = name in mentioned or _is_implicit(code) or code.module in exposed
        return code.kind not in (CLASS_BODY, MODULE_BODY) and (is_named or code in self.profiled)

    def _receivers(self, code: Code) -> list[Prediction]:
        hooks = self.hooks
        family = hooks.classes.family_of(hooks.owners[code]) if code in hooks.owners else []
        finders = [each for each in family if hooks.finds(each, code)]
        if not hooks.is_own(code):
            finders = [each for each in finders if each.is_instantiated] or finders
            # A method that many classes share is compiled once, for any object.
            finders = finders if len(finders) <= _MOST_LIBRARY_RECEIVERS else []
        return [hooks.atoms.of_type(each.native) for each in finders] or [ANY]


def _is_implicit(code: Code) -> bool:
    return code.name.text.startswith("__") or "<" in code.qualname.text


def _names_in(code: Code) -> set[str]:
    names = {name.text for name in code.names if code.kind != CLASS_BODY}
    loads = (each for each in decode(code) if each.instruction.name == "load_global")
    return names | {code.module.slot_names[code.ops[each.pc + 1]].text for each in loads}
