"""ZIP containers."""

import io
import shutil
import zlib
from collections.abc import Mapping
from copy import copy
from zipfile import BadZipFile, ZipFile, ZipInfo

ZIP_FAULTS = (BadZipFile, EOFError, NotImplementedError, RuntimeError, ValueError, zlib.error)


def undated(archive: io.BytesIO) -> bytes:
    """Repacked without clock times, so that the same content gives the same bytes."""
    plain = io.BytesIO()
    with ZipFile(archive) as source, ZipFile(plain, "w") as target:
        for member in source.infolist():
            target.writestr(ZipInfo(member.filename), source.read(member), member.compress_type)
    return plain.getvalue()


def repacked(archive: bytes, changed: Mapping[str, bytes], comment: str | None = None) -> bytes:
    """With new content for some members. All keep their order, dates and kind of packing."""
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(archive)) as source, ZipFile(packed, "w") as target:
        target.comment = comment.encode() if comment else source.comment
        for member in source.infolist():
            with source.open(member) as old, target.open(copy(member), "w") as new:
                if member.filename in changed:
                    new.write(changed[member.filename])
                else:
                    shutil.copyfileobj(old, new)
    return packed.getvalue()
