"""Random bytes from the system."""

from translator.restricted import binary, files
from translator.restricted.arrays import new_bytes


def read(count: int) -> str | None:
    """None on a system that has no device for them."""
    file = files.file_open("/dev/urandom", files.READ, files.USUAL_PERMISSIONS)
    if file < 0:
        return None
    data, array = "", new_bytes(count)
    while len(data) < count and (got := files.file_read(file, array, count - len(data))) > 0:
        data += binary.bytes_to_data(array, 0, got)
    files.file_close(file)
    return data if len(data) == count else None
