"""What the generated wrappers of built-in functions call to match and convert arguments."""

from __future__ import annotations

from typing import Final

from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.errors import type_name
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array, copy_items, new_array, nullable_array
from translator.restricted.hints import foldable, inline, is_constant, promote, pure


class Signature:
    """The parameters of a built-in function. The first `hidden` are `self` or the class."""

    qualname: Final[str]
    name: Final[str]
    params: Final[Array[str]]
    hidden: Final[int]
    positional_only: Final[int]
    positional: Final[int]
    required: Final[int]
    has_rest: Final[bool]

    def __init__(
        self,
        qualname: str,
        params: Array[str],
        hidden: int,
        positional_only: int,
        positional: int,
        required: int,
        has_rest: bool,
    ) -> None:
        self.qualname = qualname
        self.name = qualname.rpartition(".")[2]
        self.params = params
        self.hidden = hidden
        self.positional_only = positional_only
        self.positional = positional
        self.required = required
        self.has_rest = has_rest

    @inline
    def arrange(self, args: Array[W_Root], keywords: Array[W_Str]) -> Array[W_Root | None]:
        """The value of each parameter, or None, in a call that has keywords."""
        if is_constant(keywords) and is_constant(promote(len(args))):
            return self._arrange(args, keywords)
        return self._arrange_any(args, keywords)

    @pure
    def _arrange_any(self, args: Array[W_Root], keywords: Array[W_Str]) -> Array[W_Root | None]:
        return self._arrange(args, keywords)

    @inline
    def _arrange(self, args: Array[W_Root], keywords: Array[W_Str]) -> Array[W_Root | None]:
        count = promote(len(args)) - len(keywords)
        if self.positional_only == len(self.params):
            raise errors.type_error(f"{self.qualname}() takes no keyword arguments")
        if count > self.positional and not self.has_rest:
            raise self.count_error(count)
        given = nullable_array(W_Root, len(self.params))
        for index in range(min(count, self.positional)):
            given[index] = args[index]
        for index in range(len(keywords)):
            keyword = keywords[index].text
            position = self._position_of(keyword)
            if position < 0:
                raise errors.type_error(
                    f"'{keyword}' is an invalid keyword argument for {self.name}()"
                )
            if position < count and position < self.positional:
                raise errors.type_error(
                    f"argument for {self.name}() given by name ('{keyword}') "
                    f"and position ({position + 1 - self.hidden})"
                )
            given[position] = args[count + index]
        for index in range(count, self.required):
            if given[index] is None:
                raise self.count_error(index)
        return given

    @foldable
    def _position_of(self, keyword: str) -> int:
        for position in range(self.positional_only, len(self.params)):
            if self.params[position] == keyword:
                return position
        return -1

    @inline
    def rest(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> Array[W_Root]:
        """The positional arguments that no named parameter takes."""
        if keywords is None and self.positional == 0:
            return args
        count = promote(len(args)) - (0 if keywords is None else len(keywords)) - self.positional
        if count <= 0:
            return new_array(W_Root, 0)
        rest = new_array(W_Root, count)
        copy_items(args, self.positional, rest, 0, count)
        return rest

    @pure
    def count_error(self, count: int) -> OperationError:
        given, least = count - self.hidden, self.required - self.hidden
        most = self.positional - self.hidden
        has_keywords = self.positional_only < len(self.params)
        if has_keywords and most == 0 and not self.has_rest:
            return errors.type_error(f"{self.name}() takes no positional arguments")
        if self.positional_only < self.positional and not self.has_rest:
            if given >= least:
                limit = f"{'exactly' if least == most else 'at most'} {_arguments(most)}"
                return errors.type_error(f"{self.name}() takes {limit} ({given} given)")
            if count >= self.positional_only:
                missing = f"'{self.params[count]}' (pos {given + 1})"
                return errors.type_error(f"{self.name}() missing required argument {missing}")
        if has_keywords and given < least and self.positional_only < self.positional:
            wanted = f"{least} positional argument{'' if least == 1 else 's'}"
            return errors.type_error(f"{self.name}() takes at least {wanted} ({given} given)")
        is_slot = self.name.startswith("__")
        if least == most and most <= 1 and not (self.has_rest or has_keywords or is_slot):
            expected = "no arguments" if most == 0 else "exactly one argument"
            return errors.type_error(f"{self.qualname}() takes {expected} ({given} given)")
        if given < least:
            bound = "" if least == most and not self.has_rest else "at least "
            expected = bound + _arguments(least)
        else:
            expected = ("" if least == most else "at most ") + _arguments(most)
        subject = "" if is_slot else self.name + " "
        return errors.type_error(f"{subject}expected {expected}, got {given}")

    @pure
    def type_error(self, position: int, expected: str, w_given: W_Root) -> OperationError:
        if position >= self.positional_only:
            which = f" '{self.params[position]}'"
        elif self.positional - self.hidden == 1:
            which = ""
        else:
            which = f" {position + 1 - self.hidden}"
        given = "None" if w_given is w_None else type_name(w_given)
        return errors.type_error(f"{self.name}() argument{which} must be {expected}, not {given}")


def _arguments(count: int) -> str:
    return "1 argument" if count == 1 else f"{count} arguments"
