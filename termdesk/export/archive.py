"""ZIP containers."""

import io
from zipfile import ZipFile, ZipInfo


def undated(archive: io.BytesIO) -> bytes:
    """Repacked without clock times, so that the same content gives the same bytes."""
    plain = io.BytesIO()
    with ZipFile(archive) as source, ZipFile(plain, "w") as target:
        for member in source.infolist():
            target.writestr(ZipInfo(member.filename), source.read(member), member.compress_type)
    return plain.getvalue()
