"""What programs may import from Twinpath. It is plain Python, and works on CPython too."""

from twinpath.frozen import FrozenType
from twinpath.probes import dict_probes

__all__ = ["BigInt", "FrozenType", "dict_probes", "load"]

# In an annotation, an int that a library's API has as a `BigInteger`.
BigInt = int


def load(name: str, backend: str = "jvm") -> object:
    """Translate a module, and import it in a VM inside this process. For CPython only."""
    from translator.hosted.loading import load

    return load(name, backend)
