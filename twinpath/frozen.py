"""A metaclass for classes that never change."""

_MARK = "__frozen__"


class FrozenType(type):
    """Setting or deleting an attribute of such a class raises TypeError, once the class is made.
    Its subclasses are frozen too; its instances are not.

        class Point(metaclass=FrozenType): ...

    Compiled code need not check that such a class is still what its body said.
    """

    def __init__(cls, *args: object, **options: object) -> None:
        # By now `__set_name__` and `__init_subclass__` have made their changes.
        super().__setattr__(_MARK, True)

    def __setattr__(cls, name: str, value: object) -> None:
        if _MARK in vars(cls):
            raise TypeError(f"cannot set {name!r} attribute of frozen class {cls.__name__!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if _MARK in vars(cls):
            raise TypeError(f"cannot delete {name!r} attribute of frozen class {cls.__name__!r}")
        super().__delattr__(name)
