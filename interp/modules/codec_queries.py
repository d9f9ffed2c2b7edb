"""The `_text_codecs` module: what `library/_codecs.py` asks about the built-in codecs."""

from interp.modules.registry import BuiltinModule
from interp.objects import text_codecs
from interp.objects.byte_strings import W_Bytes

MODULE = BuiltinModule("_text_codecs", home=__name__)


@MODULE.function()
def canonical_name(encoding: str, /) -> str:
    return text_codecs.find_codec(encoding).canonical_name


@MODULE.function()
def whole_length(encoding: str, w_data: W_Bytes, /) -> int:
    return text_codecs.find_codec(encoding).whole_length(w_data.text)
