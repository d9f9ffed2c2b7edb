"""The `import` statement, over the modules that the program was translated with."""

from __future__ import annotations

from interp import interrupts
from interp.code import ModuleCode
from interp.engine import Engine
from interp.objects import attributes, errors, lists, names, space, text_algorithms, types
from interp.objects.base import NO_ARGS, OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.functions import W_Function
from interp.objects.module import Globals, W_Module
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from translator.restricted.context import current
from translator.restricted.hints import inline, predicted, sketching

WRITTEN_IN_C = "a C extension, which Twinpath cannot load"
_STAR, _NAME, _PATH = intern("*"), intern("name"), intern("path")
MACHINERY = intern("_importing")
_DESCRIBE, _LOAD_ELSEWHERE = intern("describe"), intern("load_elsewhere")


@predicted
def import_statement(
    globals_: Globals, importer: ModuleCode, name: W_Str, w_names: W_Root, level: int
) -> W_Root:
    if importer.is_hidden:
        from interp import hidden

        return hidden.import_with_names(name.text, w_names)
    return import_with_names(absolute_name(package_of(importer), name.text, level), w_names)


def import_with_names(full_name: str, w_names: W_Root) -> W_Root:
    w_module = import_by_name(full_name)
    if not w_names.is_true():
        dot = full_name.find(".")
        return w_module if dot < 0 else import_by_name(full_name[:dot])
    _import_submodules(w_module, full_name, w_names)
    w_all = w_module.get_own(names.ALL)
    if w_all is not None and w_names.contains(_STAR):
        _import_submodules(w_module, full_name, w_all)
    return w_module


def _import_submodules(w_module: W_Root, full_name: str, w_names: W_Root) -> None:
    if w_module.get_own(names.PATH) is None:
        return
    for w_name in lists.list_from(w_names).to_array():
        submodule = f"{full_name}.{w_name.to_str()}"
        if find_module(submodule) is not None or _is_extension(submodule):
            if attributes.find_attribute(w_module, attributes.to_name(w_name)) is None:
                import_by_name(submodule)


def _is_extension(name: str) -> bool:
    for extension in current(Engine).program.extensions:
        if extension == name:
            return True
    return False


def absolute_name(package: str, name: str, level: int) -> str:
    if level == 0:
        return name
    if package == "":
        message = "attempted relative import with no known parent package"
        raise errors.error(errors.IMPORT_ERROR, message)
    for _ in range(level - 1):
        package = parent_of(package)
        if package == "":
            message = "attempted relative import beyond top-level package"
            raise errors.error(errors.IMPORT_ERROR, message)
    return package if name == "" else f"{package}.{name}"


def package_of(module: ModuleCode) -> str:
    return module.name.text if module.is_package else parent_of(module.name.text)


def folder_of(module: ModuleCode) -> str:
    """The one entry of a package's `__path__`."""
    return module.located(text_algorithms.replace(module.name.text, ".", "/", -1))


def parent_of(name: str) -> str:
    for index in range(len(name) - 1, 0, -1):
        if name[index] == ".":
            return name[:index]
    return ""


def import_by_name(name: str) -> W_Root:
    if name == "":
        raise errors.value_error("Empty module name")
    modules, w_name = current(Engine).modules, new_str(name)
    parent = parent_of(name)
    w_parent = None
    if parent != "" and modules.get(w_name) is None:
        w_parent = import_by_name(parent)
    w_module = finished_module(modules, w_name)
    if w_module is w_None:
        raise _not_found(f"import of {name} halted; None in sys.modules", w_name)
    if w_module is not None:
        return w_module
    module = find_module(name)
    if module is not None:
        try:
            run_module(_described(new_module(module)))
        except OperationError:
            modules.remove(w_name)
            raise
    elif (
        _ask_machinery(_LOAD_ELSEWHERE, w_name, w_None if w_parent is None else w_parent) is w_None
    ):
        cause = f"; it is {WRITTEN_IN_C}" if _is_extension(name) else ""
        if w_parent is not None and attributes.find_attribute(w_parent, names.PATH) is None:
            cause = f"; '{parent}' is not a package"
        raise _not_found(f"No module named {w_name.to_repr()}{cause}", w_name)
    w_module = modules.getitem(w_name)
    if w_parent is not None:
        attributes.set_attribute(w_parent, new_str(name[len(parent) + 1 :]), w_module)
    return w_module


def finished_module(modules: W_Dict, w_name: W_Str) -> W_Root | None:
    """The entry, once no other thread is running that module's body."""
    while (w_module := modules.get(w_name)) is not None and interrupts.await_import(w_module):
        pass
    return w_module


def _ask_machinery(function: W_Str, w_name: W_Str, w_module: W_Root) -> W_Root:
    """None unless `_importing` is loaded."""
    w_machinery = current(Engine).modules.get(MACHINERY)
    w_function = None if w_machinery is None else w_machinery.get_own(function)
    return w_None if w_function is None else space.call2(w_function, w_name, w_module)


def _described(w_module: W_Module) -> W_Module:
    _ask_machinery(_DESCRIBE, w_module.globals.module.name, w_module)
    return w_module


def _not_found(message: str, w_name: W_Str) -> OperationError:
    error = errors.error(errors.MODULE_NOT_FOUND_ERROR, message)
    attributes.set_attribute(error.instance(), _NAME, w_name)
    return error


def find_module(name: str) -> ModuleCode | None:
    for module in current(Engine).program.modules:
        if module.name.text == name:
            return module.unshelve()
    return None


def new_module(module: ModuleCode) -> W_Module:
    """Make the module and enter it in `sys.modules`, without running its body."""
    engine = current(Engine)
    is_builtins = module.name.text == "builtins"
    w_module = blank_module(module, None if is_builtins else engine.w_builtins.get_dict())
    if module.builtin is None:
        engine.namespaces.append(w_module.globals)
    engine.modules.put(module.name, w_module)
    return w_module


def blank_module(module: ModuleCode, w_builtins: W_Dict | None) -> W_Module:
    engine = current(Engine)
    w_module = W_Module(types.MODULE)
    w_dict = w_module.get_dict()
    w_module.module = module
    w_module.globals = Globals(module, w_dict, w_dict if w_builtins is None else w_builtins)
    w_module.globals.watch()
    w_dict.put(names.NAME, module.name)
    w_dict.put(names.DOC, w_None)
    w_dict.put(
        names.PACKAGE,
        new_str(package_of(module)) if module is not engine.program.modules[0] else w_None,
    )
    w_dict.put(names.LOADER, w_None)
    w_dict.put(names.SPEC, w_None)
    if module.builtin is None:
        is_main = module is engine.program.modules[0]
        w_dict.put(names.BUILTINS, engine.w_builtins if is_main else engine.w_builtins.get_dict())
        if module.is_package:
            w_path = lists.W_List()
            w_path.add(new_str(folder_of(module)))
            w_dict.put(names.PATH, w_path)
        w_dict.put(names.FILE, w_None if module.filename == "" else new_str(module.file()))
    fill_builtin(module, w_dict)
    return w_module


def fill_builtin(module: ModuleCode, w_dict: W_Dict) -> None:
    builtin = module.builtin
    if builtin is not None:
        w_dict.put_all(builtin.members)
        if builtin.start is not None:
            builtin.start(w_dict)


def run_module(w_module: W_Module) -> None:
    body = w_module.globals.module.body
    if body is None:
        return
    loading = current(Engine).loading
    loading.append(w_module)
    try:
        space.call0(W_Function(body, w_module.globals, NO_ARGS, NO_ARGS))
    finally:
        loading.pop()


@inline
def import_from(w_module: W_Root, name: W_Str) -> W_Root:
    return attributes.get_attribute(w_module, name) if sketching() else _import_from(w_module, name)


def _import_from(w_module: W_Root, name: W_Str) -> W_Root:
    w_value = attributes.find_attribute(w_module, name)
    if w_value is not None:
        return w_value
    w_name = attributes.find_attribute(w_module, names.NAME)
    module_name = "<unknown module name>" if w_name is None else w_name.to_str()
    # In a circular import, a submodule is not yet an attribute of its package.
    w_value = current(Engine).modules.get(new_str(f"{module_name}.{name.text}"))
    if w_value is not None:
        return w_value
    w_file = attributes.find_attribute(w_module, names.FILE)
    place = w_file.text if isinstance(w_file, W_Str) else "unknown location"
    source = f"'{module_name}'"
    if current(Engine).is_half_imported(w_module):
        source = f"partially initialized module {source} {attributes.CIRCULAR}"
    message = f"cannot import name '{name.text}' from {source} ({place})"
    error = errors.error(errors.IMPORT_ERROR, message)
    attributes.set_attribute(error.instance(), _NAME, w_None if w_name is None else w_name)
    attributes.set_attribute(error.instance(), _PATH, w_None if w_file is None else w_file)
    raise error


@predicted
def import_star(globals_: Globals, importer: ModuleCode, w_module: W_Root) -> None:
    copy_public_names(w_module, globals_.w_dict)


def copy_public_names(w_module: W_Root, w_namespace: W_Root) -> None:
    w_all = attributes.find_attribute(w_module, names.ALL)
    w_names = attributes.get_attribute(w_module, names.DICT) if w_all is None else w_all
    for w_name in lists.list_from(w_names).to_array():
        name = attributes.to_name(w_name)
        if w_all is not None or not name.text.startswith("_"):
            w_namespace.setitem(name, attributes.get_attribute(w_module, name))
