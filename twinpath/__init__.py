"""What programs may import from Twinpath. It is plain Python, and works on CPython too."""

from twinpath.frozen import FrozenType
from twinpath.probes import dict_probes

__all__ = ["FrozenType", "dict_probes"]
