"""The registry of codecs, and the built-in ones as the `encodings` package expects them."""

from typing import Any

from _stand_ins import _as_builtin
from _text_codecs import canonical_name, whole_length

_searchers: list[Any] = []
_found: dict[str, Any] = {}


def register(search_function: Any, /) -> None:
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _searchers.append(search_function)


def unregister(search_function: Any, /) -> None:
    if search_function in _searchers:
        _searchers.remove(search_function)
        _found.clear()


def lookup(encoding: str, /) -> Any:
    import _codec_classes

    if not isinstance(encoding, str):
        raise TypeError(f"lookup() argument must be str, not {type(encoding).__name__}")
    name = encoding.lower().replace(" ", "_").replace("-", "_")
    if name not in _found:
        for search in (_codec_classes.search, *_searchers):
            if (info := search(name)) is not None:
                if not isinstance(info, tuple) or len(info) != 4:
                    raise TypeError("codec search functions must return 4-tuples")
                _found[name] = info
                break
        else:
            # This tells a codec that is not built from one that nobody knows.
            canonical_name(encoding)
    return _found[name]


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding)[0](obj, errors)[0]


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding)[1](obj, errors)[0]


def _encoder(encoding: str) -> Any:
    def encode(text: str, errors: Any = None, /) -> tuple[bytes, int]:
        return str.encode(text, encoding, errors or "strict"), len(text)

    return _as_builtin(encode)


def _decoder(encoding: str, is_final: bool = False) -> Any:
    def decode(data: Any, errors: Any = None, final: bool = is_final, /) -> tuple[str, int]:
        data = data.encode() if is_final and isinstance(data, str) else bytes(memoryview(data))
        end = len(data) if final else whole_length(encoding, data)
        return data[:end].decode(encoding, errors or "strict"), end

    return _as_builtin(decode)


ascii_encode, ascii_decode = _encoder("ascii"), _decoder("ascii")
latin_1_encode, latin_1_decode = _encoder("latin-1"), _decoder("latin-1")
utf_8_encode, utf_8_decode = _encoder("utf-8"), _decoder("utf-8")
utf_16_encode, utf_16_decode = _encoder("utf-16"), _decoder("utf-16")
utf_16_le_encode, utf_16_le_decode = _encoder("utf-16-le"), _decoder("utf-16-le")
utf_16_be_encode, utf_16_be_decode = _encoder("utf-16-be"), _decoder("utf-16-be")
utf_32_encode, utf_32_decode = _encoder("utf-32"), _decoder("utf-32")
utf_32_le_encode, utf_32_le_decode = _encoder("utf-32-le"), _decoder("utf-32-le")
utf_32_be_encode, utf_32_be_decode = _encoder("utf-32-be"), _decoder("utf-32-be")
unicode_escape_encode = _encoder("unicode-escape")
unicode_escape_decode = _decoder("unicode-escape", True)
raw_unicode_escape_encode = _encoder("raw-unicode-escape")
raw_unicode_escape_decode = _decoder("raw-unicode-escape", True)


def _by_mark(bits: int, data: Any, errors: Any, order: int, final: bool) -> tuple[str, int, int]:
    """The order is negative for little-endian data, and 0 until a mark has told."""
    data, skipped = bytes(memoryview(data)), 0
    for found, suffix in ((-1, "le"), (1, "be")) if order == 0 else ():
        if data.startswith("\ufeff".encode(f"utf-{bits}-{suffix}")):
            order, skipped = found, bits // 8
    text, count = _decoder(f"utf-{bits}-{'be' if order > 0 else 'le'}")(
        data[skipped:], errors, final
    )
    return text, count + skipped, order


def utf_16_ex_decode(data: Any, errors: Any = None, order: int = 0, final: bool = False, /) -> Any:
    return _by_mark(16, data, errors, order, final)


def utf_32_ex_decode(data: Any, errors: Any = None, order: int = 0, final: bool = False, /) -> Any:
    return _by_mark(32, data, errors, order, final)


def escape_encode(data: bytes, errors: Any = None, /) -> tuple[bytes, int]:
    return repr(b'"' + data)[3:-1].encode(), len(data)


def escape_decode(data: Any, errors: Any = None, /) -> tuple[bytes, int]:
    data = data.encode() if isinstance(data, str) else bytes(data)
    pieces = [
        piece.replace(b"\\u", b"\\\\u").replace(b"\\U", b"\\\\U") for piece in data.split(b"\\\\")
    ]
    return b"\\\\".join(pieces).decode("unicode-escape", errors or "strict").encode("latin-1"), len(
        data
    )


def _handler(name: str) -> Any:
    def handle(error: Any) -> tuple[Any, int]:
        if name == "strict" and isinstance(error, BaseException):
            raise error
        if not isinstance(error, (UnicodeEncodeError, UnicodeDecodeError)):
            raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
        part = error.object[error.start : error.end]
        if isinstance(error, UnicodeDecodeError):
            return "\ufffd" if name == "replace" else bytes(part).decode("ascii", name), error.end  # type: ignore[arg-type]
        data = str(part).encode("utf-8" if name.startswith("surrogate") else "ascii", name)
        return data if name.startswith("surrogate") else data.decode(), error.end

    return handle


_HANDLERS = "strict ignore replace xmlcharrefreplace backslashreplace namereplace"
_handlers = {name: _handler(name) for name in f"{_HANDLERS} surrogateescape surrogatepass".split()}


def register_error(errors: str, handler: Any, /) -> None:
    if not callable(handler):
        raise TypeError("handler must be callable")
    _handlers[errors] = handler


def lookup_error(name: str, /) -> Any:
    if name not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]


__all__ = [
    name for name in globals() if name[0] != "_" and name not in ("canonical_name", "whole_length")
]
