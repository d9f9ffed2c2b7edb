"""`dict_probes`, and what it shows of our hashing."""

import ast

import pytest

from interp.host.loading import load_program
from twinpath import dict_probes

PROGRAM = """
from twinpath import dict_probes

N = 4000
KINDS = {
    "sequential": range(N),
    "strided by 1,024": range(0, N << 10, 1 << 10),
    "strided by 1,000": range(0, N * 1000, 1000),
    "strided by 10**8": range(0, N * 10**8, 10**8),
    "strided by a Fibonacci number": range(0, N * 832040, 832040),
    **{f"strided by 2**{k}": range(0, N << k, 1 << k) for k in (32, 40, 48)},
    "strings": [f"key{n}" for n in range(N)],
    "pairs": [divmod(n, 63) for n in range(N)],
    "pairs with a string": [("row", n) for n in range(N)],
    "floats": [n / 4 for n in range(N)],
}
found = {}
for kind, keys in KINDS.items():
    size, probes = dict_probes(dict.fromkeys(keys))
    assert [key for key, _, _ in probes] == list(keys)
    assert len({slot for _, slot, _ in probes if 0 <= slot < size}) == N
    counts = [collisions for _, _, collisions in probes]
    found[kind] = (N / size, sum(counts) / N, max(counts))
small = dict.fromkeys("abc")
del small["b"]
print((found, dict_probes(small)[1], dict_probes({})[1]))
"""


def test_regular_keys_form_no_long_runs(warm_command, folder, backend):
    (folder / "app.py").write_text(PROGRAM)
    output = warm_command.ok(f"--backend={backend}", "--run", "app.py").stdout
    found, small, empty = ast.literal_eval(output)
    assert (small, empty) == ([("a", 0, 0), ("c", 2, 2)], [])
    for kind, (load, mean, worst) in found.items():
        # What linear probing takes, on average, with a random hash.
        expected = load / (1 - load) / 2
        assert mean < 4 * expected and worst < 50, (kind, load, mean, worst)


def test_a_program_that_imports_twinpath_does_not_carry_the_translator(tmp_path):
    (tmp_path / "app.py").write_text("import twinpath\n")
    carried = load_program(tmp_path / "app.py").builders
    assert "twinpath.probes" in carried and "translator" not in carried


def test_cpython_refuses_by_name():
    with pytest.raises(NotImplementedError, match="dict_probes"):
        dict_probes({})
