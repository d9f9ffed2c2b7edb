"""The compiler behind `exec`, `eval` and `compile`. It is ordinary Python, and runs as guest code.

It is shipped without its annotations and its imports from `typing` and `collections.abc`, and can
import only itself and what the runtime has built in. `driver` lists the stages.
"""
