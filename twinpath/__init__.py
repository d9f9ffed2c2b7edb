"""What programs may import from Twinpath. It is plain Python, and works on CPython too."""

from twinpath.frozen import FrozenType

__all__ = ["FrozenType"]
