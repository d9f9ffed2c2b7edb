"""Predicts the class that a base such as `Generic[T]` or `Stack[int]` stands for."""

import ast

from interp.code import Code, ModuleCode
from interp.objects.strings import encode_text
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.python.sources.syntax import Source, last_name
from translator.specializer.world import World


def global_named(world: World, module: ModuleCode, node: ast.expr) -> Prediction:
    """What a name, or a module's attribute, is predicted to be at the top of that module."""
    owners = [module] if isinstance(node, ast.Name) else []
    if isinstance(node, ast.Attribute):
        sites = (atom.site for atom in world.atoms.each(global_named(world, module, node.value)))
        owners = [site for site in sites if isinstance(site, ModuleCode)]
    found = NOTHING
    for owner in owners:
        atom = world.atoms.constant(world.constant(owner))
        found |= world.heap.read((atom, encode_text(last_name(node))))
    return found or ANY


def resolved_bases(
    world: World, source: Source, code: Code, given: list[Prediction]
) -> list[Prediction]:
    node = source.definition_of(code)
    if not isinstance(node, ast.ClassDef) or len(node.bases) != len(given):
        return given
    bases = []
    for index, base in enumerate(node.bases):
        if not isinstance(base, ast.Subscript):
            bases.append(given[index])
        # `Generic` gives way to a later base that is generic too.
        elif last_name(base.value) != "Generic" or not any(
            isinstance(later, ast.Subscript) for later in node.bases[index + 1 :]
        ):
            bases.append(global_named(world, code.module, base.value))
    return bases
