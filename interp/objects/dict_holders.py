"""Built-in objects that have a `__dict__` and yet are no `W_Instance`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp.objects.base import W_Root
from interp.objects.strings import W_Str
from translator.restricted.hints import inline

if TYPE_CHECKING:
    from interp.objects.dicts import W_Dict


class W_WithDict(W_Root):
    w_dict: W_Dict | None = None

    @inline
    def get_own(self, name: W_Str) -> W_Root | None:
        w_dict = self.w_dict
        return None if w_dict is None else w_dict.get(name)

    def set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        if w_value is None:
            return self.own_dict().remove(name) is not None
        self.own_dict().put(name, w_value)
        return True

    def own_dict(self) -> W_Dict:
        from interp.objects.dicts import W_Dict

        w_dict = self.w_dict
        if w_dict is None:
            w_dict = self.w_dict = W_Dict()
        return w_dict
