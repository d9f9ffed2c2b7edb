"""The host's classes for a library's classes and modules."""

from dataclasses import replace

from translator.facade import model
from translator.facade.model import Class, Member, Method, Ref
from translator.facade.notation import using
from translator.python.embedding import api, exceptions
from translator.python.embedding.api import NONE, Attribute, Function, Library
from translator.python.embedding.conversions import Conversions, wrapping
from translator.python.embedding.entries import Argument
from translator.python.embedding.enums import add_enum
from translator.python.embedding.glue import function_source
from translator.python.embedding.members import Offer, Offers
from translator.python.embedding.naming import Names, pascal_case
from translator.python.embedding.proxies import proxy_class
from translator.python.embedding.views import add_untyped_twins

_ENUM_MEMBERS = ("compareTo", "getDeclaringClass", "name", "ordinal", "valueOf", "values")


class LibraryClasses:
    def __init__(self, conversions: Conversions, library: Library) -> None:
        self.conversions = conversions
        self.glue, self.entries, self.refs = (
            conversions.glue,
            conversions.entries,
            conversions.types.own,
        )
        self.dialect = self.glue.dialect
        self.library = library
        self.offers = Offers(conversions)
        self.sources = sorted(library.classes.values(), key=lambda each: len(each.ancestors()))
        self.root = self.glue.support("PythonValue")
        self.registrations: list[str] = []  # to be run once the library is imported
        self._type_names = Names([self.glue.support_package])
        self._member_names: dict[api.Class, Names] = {}
        self._interface_methods: dict[api.Class, list[tuple[Offer, Member]]] = {}

    def add_all(self) -> None:
        for source in self.sources:
            module, name = source.home or (self.library.name, source.name.lstrip("_") or "_")
            kind = model.INTERFACE if source.is_interface else model.CLASS
            if source.kind == api.ENUM and not self.dialect.is_erased:
                kind = model.ENUM
            self.refs[source.shape] = self._new_type(source, module, name, kind)
        for source in self.sources:
            self._declare(source)
        for source in sorted(self.sources, key=lambda each: not each.is_interface):
            self._complete(source)
        for each in self.library.modules:
            self._add_module(each)
        for source in self.sources:
            self._register(source)

    def _package(self, module: str) -> str:
        parts = [self.dialect.package_name(each) for each in module.split(".")[1:]]
        parts = [
            each + "_" * (each in self.dialect.keywords or each.lower() == "python")
            for each in parts
        ]
        return ".".join([self.glue.namespace, *parts])

    def _new_type(self, key: object, module: str, name: str, kind: int = model.CLASS) -> Ref:
        wanted = f"{self._package(module)}.{name}" + "_" * (name in self.dialect.keywords)
        return Ref(self._type_names.claim(key, wanted), kind)

    def _python(self, source: api.Class) -> str:
        return f"{self.glue.module(source.module)}.{source.name}"

    def _base(self, source: api.Class) -> api.Class | None:
        return next((each for each in source.bases if each.kind == source.kind), None)

    def _kind(self, source: api.Class) -> str:
        if source.kind == api.EXCEPTION:
            return exceptions.KIND
        base = None if source.is_interface else self._base(source)
        return source.shape.name if base is None else self._kind(base)

    def _interfaces(self, source: api.Class) -> list[api.Class]:
        """Its bases, and the protocols whose members it has."""
        return [
            each
            for each in self.sources
            if each.is_interface and each is not source and source.kind != api.ENUM
            if each in source.ancestors()
            or (each.kind == api.PROTOCOL and not source.is_interface and _fits(source, each))
        ]

    def _declare(self, source: api.Class) -> None:
        glue, ref = self.glue, self.refs[source.shape]
        if source.kind == api.ENUM:
            self.offers.enum_numbers[source.shape] = add_enum(
                self.conversions, source, self._python(source)
            )[1]
            return
        interfaces = [self.refs[each.shape] for each in self._interfaces(source)]
        class_ = Class(ref, self.root, interfaces, doc=source.doc)
        if source.is_interface:
            glue.add_class(replace(class_, base=model.OBJECT))
        else:
            if (base := self._base(source)) is not None:
                class_.base = self.refs[base.shape]
            elif source.kind == api.EXCEPTION:
                class_.base = exceptions.builtin_exception(glue, source.builtin_base)
            class_.is_final = not any(source in each.bases for each in self.sources)
            glue.add_wrapper(class_, source.kind == api.EXCEPTION)
        self.conversions.own[source.shape] = (
            lambda: self._outward(source),
            lambda: self._inward(source),
        )

    def _names(self, source: api.Class) -> Names:
        if source not in self._member_names:
            dialect, base = self.dialect, self._base(source)
            taken = {*dialect.keywords, *dialect.reserved}
            taken.update(dialect.reserved_in_exceptions if source.kind == api.EXCEPTION else ())
            taken.update(_ENUM_MEMBERS if source.kind == api.ENUM else ())
            self._member_names[source] = Names(taken) if base is None else self._names(base).copy()
        return self._member_names[source]

    def _complete(self, source: api.Class) -> None:
        class_, python = self.glue.classes[self.refs[source.shape].name], self._python(source)
        names = self._names(source)
        if source.is_interface:
            self._complete_interface(source, class_)
        elif class_.ref.kind == model.ENUM:
            self._add_extensions(source)
        else:
            receiver = source.shape if source.kind == api.ENUM else self._kind(source)
            for offer in self.offers.of(source.members, names, python, receiver):
                self._add(class_, offer)
            if source.kind != api.ENUM:
                self._add_constructors(source, class_)
                self._implement(class_, self._interfaces(source), self._kind(source))

    def _complete_interface(self, source: api.Class, class_: Class) -> None:
        members = {
            name: each
            for name, each in source.members.items()
            if not each.is_static and (each.is_abstract or source.kind == api.PROTOCOL)
            if not any(
                name in base.members and base.is_interface and _is_declared(base, name)
                for base in source.bases
            )
        }
        self._interface_methods[source] = []
        for offer in self.offers.of(members, self._names(source), "", "", is_exact=True):
            params, result = (
                self.entries.parameters(offer.call.arguments),
                self.conversions.types.of(offer.call.result),
            )
            class_.methods.append(
                offer.finish(Method(model.VIRTUAL, offer.name, params, result, [], offer.doc))
            )
            self._interface_methods[source].append((offer, class_.member(class_.methods[-1])))

    def _inherited(self, class_: Class) -> list[Method]:
        base = self.glue.classes.get(class_.base.name)
        return class_.methods + ([] if base is None else self._inherited(base))

    def _add(self, class_: Class, offer: Offer) -> None:
        """An inherited method serves as well, since Python chooses the override."""
        types = tuple(each.type for each in self.entries.parameters(offer.call.arguments))
        visible = class_.methods if offer.call.receiver is None else self._inherited(class_)
        if any((each.name, each.types) == (offer.name, types) for each in visible):
            return
        if offer.property_name and offer.call.arguments:
            if not any(each.property_name == offer.property_name for each in class_.methods):
                return  # a setter cannot be added to an inherited property
        class_.methods.append(
            offer.finish(self.entries.method(class_, offer.name, offer.call, offer.doc))
        )
        if offer.source.name == "__iter__":
            iterable = offer.call.result._replace(name="iterable")
            class_.interfaces.append(self.conversions.types.of(iterable))
            if not self.dialect.is_erased:
                add_untyped_twins(self.entries, class_)

    def _implement(self, class_: Class, interfaces: list[api.Class], kind: str) -> None:
        for interface in interfaces:
            for offer, member in self._interface_methods[interface]:
                wanted = (member.name, member.params, member.result)
                if not any(
                    (each.name, each.types, each.result) == wanted
                    for each in self._inherited(class_)
                ):
                    method = self.entries.add(
                        class_, offer.name, offer.call._replace(receiver=kind)
                    )
                    method.is_hidden, method.implements = True, member

    def _add_extensions(self, source: api.Class) -> None:
        """An enum of .NET has no methods of its own."""
        ref = self.refs[source.shape]
        name = self._type_names.claim(("extensions", source), f"{ref.name}Extensions")
        class_ = self.glue.add_class(Class(Ref(name), is_static=True))
        for offer in self.offers.of(
            source.members, self._names(source), self._python(source), source.shape
        ):
            call, is_extension = offer.call, offer.call.receiver is not None
            arguments = [Argument("self", source.shape)] * is_extension + list(call.arguments)
            call = call._replace(arguments=arguments, receiver=None)
            self.entries.add(
                class_, offer.property_name or offer.name, call, offer.doc
            ).is_extension = is_extension

    def _add_constructors(self, source: api.Class, class_: Class) -> None:
        is_exception, kind = source.kind == api.EXCEPTION, self._kind(source)
        initializer = source.members.get("__init__") or source.members.get("__new__")
        if not isinstance(initializer, Function):
            initializer = Function("", [api.Parameter("message", api.STR)] * is_exception, NONE)
        adopt = "adopt_exception"
        if not is_exception:
            adopt, setter = (
                f"adopt_{len(self.glue.definitions)}",
                using(self.glue.link_field(class_.ref, model.SET)),
            )
            lines = [
                f"link = new_link(value, {kind!r})",
                f"{self.glue.caller(setter)}(handle, link)",
            ]
            self.glue.define(
                function_source(adopt, ("handle", "value"), [*lines, "attach(link, handle)"])
            )
        for call in self.offers.calls(initializer, self._python(source)):
            call = call._replace(expression=f"{adopt}(this, {call.expression})")
            class_.methods.append(self.entries.constructor(class_, call, initializer.doc))

    def _add_module(self, module: api.Module) -> None:
        variable, name = self.glue.module(module.name), pascal_case(module.name.rpartition(".")[2])
        if module.members:
            package = self._package(module.name)
            if f"{package}.{name}" in self._type_names.taken or name in package.split("."):
                name += "Module"
            ref = self._new_type(module.name, module.name, name)
            class_ = self.glue.add_class(Class(ref, doc=module.doc, is_static=True))
            names = Names({*self.dialect.keywords, *self.dialect.reserved})
            for offer in self.offers.of(module.members, names, variable, None):
                self._add(class_, offer)

    def _register(self, source: api.Class) -> None:
        """For values that cross where no type is known."""
        conversions, python, ref = self.conversions, self._python(source), self.refs[source.shape]
        if source.kind == api.EXCEPTION:
            self.registrations.append(
                exceptions.register(self.glue, self.glue.classes[ref.name], python)
            )
        elif not source.is_interface:
            boxed = conversions.types.boxed(source.shape)
            self.registrations.append(
                f"values.TO_HOST[{python}] = {conversions.function(boxed, 0)}"
            )
            if source.kind == api.ENUM:
                self.registrations.append(
                    f"values.FROM_HOST[{ref.name!r}] = {conversions.function(boxed, 1)}"
                )

    def _outward(self, source: api.Class) -> list[str]:
        conversions, kind = self.conversions, self._kind(source)
        if source.kind == api.EXCEPTION:
            return ["return errors.to_thrown(value)"]
        if not source.is_interface:
            made = f"mismatch(value, {source.name!r})"
            for each in self.sources:
                if each is source or (source in each.ancestors() and self._kind(each) == kind):
                    maker = conversions.maker(self.refs[each.shape])
                    made = f"{maker}(link) if isinstance(value, {self._python(each)}) else {made}"
            return wrapping(kind, made)
        lines = []
        for each in reversed(self.sources):
            if not each.is_interface and source in self._interfaces(each):
                lines.append(f"if isinstance(value, {self._python(each)}):")
                lines.append(f"    return {conversions.to_host(each.shape, 'value')}")

        def add_methods() -> None:
            self._implement(class_, [source, *self._interfaces(source)], kind)

        class_ = self.glue.hidden_class(self.root, [self.refs[source.shape]])
        self.glue.later.append(add_methods)
        return lines + wrapping(kind, f"{conversions.maker(class_.ref)}(link)")

    def _inward(self, source: api.Class) -> list[str]:
        lookup = f"value = value_for(handle, {self._kind(source)!r})"
        if not source.is_interface:
            return [lookup, "if value is None:", f"    foreign({source.name!r})", "return value"]
        proxy = f"Host{source.name}_{self.sources.index(source)}"
        self.glue.later.append(lambda: self._define_proxy(source, proxy))
        return [
            lookup,
            f"if value is None or values.is_borrowed_apart_from(value, {proxy}):",
            f"    value = {proxy}(handle)",
            f"    value._link = link = new_link(value, {self._kind(source)!r})",
            "    attach(link, handle)",
            "return value",
        ]

    def _define_proxy(self, source: api.Class, name: str) -> None:
        interfaces = (source, *self._interfaces(source))
        methods = [each for interface in interfaces for each in self._interface_methods[interface]]
        self.registrations += proxy_class(self.conversions, name, self._python(source), methods)


def _is_declared(interface: api.Class, name: str) -> bool:
    return interface.kind == api.PROTOCOL or interface.members[name].is_abstract


def _fits(source: api.Class, protocol: api.Class) -> bool:
    def outline(member: Function | Attribute | None) -> object:
        if isinstance(member, Function):
            return [each.shape for each in member.parameters], member.result
        return member and member.shape

    wanted = protocol.members.items()
    return bool(wanted) and all(
        outline(source.members.get(name)) == outline(each) for name, each in wanted
    )
