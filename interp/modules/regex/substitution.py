"""`sub`, `subn` and `expand`. The library's `re` parses their templates."""

from __future__ import annotations

from interp.modules.builtins import callable_
from interp.modules.regex.matches import SCANNER, W_Scanner
from interp.modules.regex.patterns import MATCH, PATTERN, W_Match, W_Pattern
from interp.objects import attributes, byte_strings, errors, lists, space
from interp.objects.base import W_Root
from interp.objects.gateway import method
from interp.objects.ints import W_Int, new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.texts import W_Text
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted import host
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline, out_of_line, sketching
from translator.restricted.words import WORD_MAX

_PARSE, _EXPAND = intern("_compile_repl"), intern("_expand")


def _helper(name: W_Str) -> W_Root:
    from interp.importing import import_by_name

    return attributes.get_attribute(import_by_name("re"), name)


@out_of_line
def _template_parts(w_pattern: W_Pattern, w_template: W_Text) -> Array[W_Root]:
    """Pieces of text, and the numbers of groups."""
    if "\\" not in w_template.text:
        return array_of(W_Root, [w_template])
    is_like_pattern = w_template.is_like(w_pattern.w_source)
    w_parts = w_pattern.w_template_parts
    if isinstance(w_parts, W_Tuple) and is_like_pattern and w_pattern.template == w_template.text:
        return w_parts.items
    parsed = tuple_from(space.call2(_helper(_PARSE), w_template, w_pattern)).items
    parts = lists.list_from(parsed[1]).to_array()
    for w_place in tuple_from(parsed[0]).items:
        parts[space.to_word(w_place.getitem(new_int(0)))] = w_place.getitem(new_int(1))
    if is_like_pattern:
        w_pattern.template, w_pattern.w_template_parts = w_template.text, W_Tuple(parts)
    return parts


def _text_to_join(w_piece: W_Root, w_subject: W_Text, position: int) -> str:
    w_text = byte_strings.frozen(w_piece)
    if not isinstance(w_text, W_Text) or not w_subject.is_like(w_text):
        wanted = "a bytes-like object" if w_subject.is_bytes() else "str instance"
        given = errors.type_name(w_piece)
        raise errors.type_error(f"sequence item {position}: expected {wanted}, {given} found")
    return w_text.text


@out_of_line
def _replace_all(w_scanner: W_Scanner, w_replacement: W_Root, limit: int) -> tuple[str, int]:
    w_text, run, w_template = w_scanner.w_text, w_scanner.run, byte_strings.frozen(w_replacement)
    parts: Array[W_Root] | None = None
    if not callable_(w_replacement):
        if not isinstance(w_template, W_Text):
            given = errors.type_name(w_replacement)
            raise errors.type_error(f"decoding to str: need a bytes-like object, {given} found")
        parts = _template_parts(w_scanner.w_pattern, w_template)
    result = host.builder_new()
    done = count = pieces = 0
    while (limit == 0 or count < limit) and w_scanner.advance(True):
        host.builder_add_slice(result, run.text, done, run.marks[0])
        pieces += int(done < run.marks[0])
        if parts is None:
            w_piece = space.call1(w_replacement, w_scanner.current())
            if w_piece is not w_None:
                host.builder_add(result, _text_to_join(w_piece, w_text, pieces))
        else:
            for w_part in parts:
                if not isinstance(w_part, W_Int):
                    host.builder_add(result, _text_to_join(w_part, w_text, pieces))
                elif (piece := w_scanner.piece(w_part.value)) is not None:
                    host.builder_add(result, piece)
        done, count, pieces = run.stop, count + 1, pieces + 1
    if count == 0:
        return run.text, 0
    host.builder_add_slice(result, run.text, done, len(run.text))
    return host.builder_text(result), count


@inline
def _substitute(self: W_Pattern, w_repl: W_Root, w_string: W_Root, count: int) -> W_Tuple:
    w_scanner = W_Scanner(SCANNER, self, w_string, 0, WORD_MAX)
    if sketching() and not isinstance(w_repl, W_Text):
        space.call1(w_repl, w_scanner.current())
    text, made = _replace_all(w_scanner, w_repl, count)
    return new_pair(w_scanner.w_text.like(text), new_int(made))


@method(PATTERN)
@inline
def sub(self: W_Pattern, /, w_repl: W_Root, w_string: W_Root, count: int = 0) -> W_Root:
    return _substitute(self, w_repl, w_string, count).items[0]


@method(PATTERN)
@inline
def subn(self: W_Pattern, /, w_repl: W_Root, w_string: W_Root, count: int = 0) -> W_Root:
    return _substitute(self, w_repl, w_string, count)


@method(MATCH)
def expand(self: W_Match, /, w_template: W_Root) -> W_Root:
    return _helper(_EXPAND).call(array_of(W_Root, [self.w_pattern, self, w_template]), None)
