"""Packages ask whether they were loaded from an archive of this kind. None is."""

_zip_directory_cache: dict[str, object] = {}


class ZipImportError(ImportError):
    pass


class zipimporter:
    def __init__(self, path: object) -> None:
        raise NotImplementedError("Twinpath does not support importing from zip archives")
