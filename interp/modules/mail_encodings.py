"""The part of `binascii` for uuencoding and quoted-printable text."""

from __future__ import annotations

from interp.modules.conversions import MODULE, ascii_data, conversion_error
from interp.objects import buffers, int_text
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, new_byte_string
from translator.restricted import host

_LONGEST_UU_LINE, _LONGEST_QP_LINE = 45, 76
_HEX_DIGITS = "0123456789ABCDEF"


@MODULE.function()
def b2a_uu(w_data: W_Root, /, *, backtick: bool = False) -> W_Bytes:
    data = buffers.read_all(w_data)
    if len(data) > _LONGEST_UU_LINE:
        raise conversion_error(f"At most {_LONGEST_UU_LINE} bytes at once")
    text, padded = _uu_letter(len(data), backtick), data + "\0\0"
    for group in range((len(data) + 2) // 3):
        bits = buffers.word_at(padded, 3 * group, 3, True)
        for index in range(4):
            text += _uu_letter(bits >> (18 - 6 * index) & 63, backtick)
    return new_byte_string(text + "\n")


def _uu_letter(sextet: int, backtick: bool) -> str:
    return "`" if backtick and sextet == 0 else chr(ord(" ") + sextet)


@MODULE.function()
def a2b_uu(w_text: W_Root, /) -> W_Bytes:
    text, data = ascii_data(w_text), ""
    length = ((ord(text[0]) if text != "" else 0) - ord(" ")) & 63
    offset, bits, count = 1, 0, 0
    while len(data) < length:
        # Trailing spaces may have been lost on the way.
        letter = text[offset] if offset < len(text) and text[offset] not in "\r\n" else " "
        if not ord(" ") <= ord(letter) <= ord("`"):
            raise conversion_error("Illegal char")
        bits, count, offset = (
            (bits & 0xFF) << 6 | (ord(letter) - ord(" ")) & 63,
            count + 6,
            offset + 1,
        )
        if count >= 8:
            count -= 8
            data += chr(bits >> count & 0xFF)
    for index in range(offset, len(text)):
        if text[index] not in " `\r\n":
            raise conversion_error("Trailing garbage")
    return new_byte_string(data)


@MODULE.function()
def a2b_qp(w_data: W_Root, header: bool = False) -> W_Bytes:
    text, data, offset = ascii_data(w_data), host.builder_new(), 0
    while offset < len(text):
        letter, offset = text[offset], offset + 1
        if letter != "=":
            host.builder_add(data, " " if header and letter == "_" else letter)
        elif offset == len(text):
            break
        elif text[offset] in "\r\n":
            newline = text.find("\n", offset)
            offset = len(text) if newline < 0 else newline + 1
        elif (byte := _hex_pair(text, offset)) >= 0:
            host.builder_add_unit(data, byte)
            offset += 2
        else:
            host.builder_add(data, "=")
            offset += int(text[offset] == "=")
    return new_byte_string(host.builder_text(data))


def _hex_pair(text: str, offset: int) -> int:
    if offset + 1 >= len(text):
        return -1
    high, low = int_text.digit_value(ord(text[offset])), int_text.digit_value(ord(text[offset + 1]))
    return high << 4 | low if high < 16 and low < 16 else -1


def _quoted(letter: str) -> str:
    return f"={_HEX_DIGITS[ord(letter) >> 4]}{_HEX_DIGITS[ord(letter) & 15]}"


@MODULE.function()
def b2a_qp(
    w_data: W_Root, quotetabs: bool = False, istext: bool = True, header: bool = False
) -> W_Bytes:
    data = buffers.read_all(w_data)
    first_end = data.find("\n")
    newline = "\r\n" if first_end > 0 and data[first_end - 1] == "\r" else "\n"
    parts: list[str] = []
    offset = column = 0
    while offset < len(data):
        letter, offset = data[offset], offset + 1
        following = data[offset] if offset < len(data) else ""
        if istext and (letter == "\n" or (letter == "\r" and following == "\n")):
            if parts and parts[-1] in (" ", "\t"):
                parts.append(_quoted(parts.pop()))
            parts.append(newline)
            offset, column = offset + int(letter == "\r"), 0
            continue
        if letter in " \t":
            must_quote = quotetabs or following == ""
        elif letter == ".":
            must_quote = column == 0 and following in "\r\n\0"
        elif letter in "\r\n":
            must_quote = not istext
        else:
            must_quote = not 32 < ord(letter) < 127 or letter == "=" or (header and letter == "_")
        part = _quoted(letter) if must_quote else "_" if header and letter == " " else letter
        if column + len(part) >= _LONGEST_QP_LINE and (must_quote or following not in "\n"):
            parts.append("=" + newline)
            column = 0
        parts.append(part)
        column += len(part)
    return new_byte_string("".join(parts))
