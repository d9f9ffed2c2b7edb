from concurrent.futures import ThreadPoolExecutor

import pytest

from translator.cache import Cache, digest, source_digest, toolchain_digest


def entries(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_an_entry_outlives_its_cache_object(tmp_path):
    assert Cache(tmp_path).get("key") is None
    Cache(tmp_path).put("key", b"")
    Cache(tmp_path).put("../other key", b"data")
    assert Cache(tmp_path).get("key") == b""
    assert Cache(tmp_path).get("../other key") == b"data"
    assert len(entries(tmp_path)) == 2


@pytest.mark.parametrize("damage", [lambda d: d[:-1], lambda d: b"", lambda d: d[:-1] + b"?"])
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    cache = Cache(tmp_path)
    cache.put("key", b"data")
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get("key") is None
    cache.put("key", b"data")
    assert cache.get("key") == b"data"


def test_an_unwritable_cache_stores_nothing(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file")
    cache.put("key", b"data")
    assert cache.get("key") is None


def test_readers_never_see_part_of_an_entry(tmp_path):
    versions = [bytes([byte]) * 200_000 for byte in range(16)]

    def write_then_read(data):
        Cache(tmp_path).put("key", data)
        return Cache(tmp_path).get("key")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_then_read, versions)) <= set(versions)


def test_the_default_folder_follows_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("TWINPATH_CACHE", str(tmp_path))
    assert Cache.default().folder == tmp_path


def test_digests_tell_parts_apart():
    assert digest("ab", "c") != digest("a", "bc")
    assert digest("\ud800") != digest("\ud801")
    assert toolchain_digest("flow") != toolchain_digest("flow", "annotator")


def test_a_source_digest_depends_on_content_alone(tmp_path):
    for folder, text in [("a", "x = 1"), ("b", "x = 1"), ("c", "x = 2")]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "m.py").write_text(text)
    a, b, c = (source_digest(tmp_path / folder) for folder in "abc")
    assert a == b != c
