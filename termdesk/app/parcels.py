"""Packs a large result so that the process that receives it can unpack it a little at a time."""

import gc
import io
import pickle
from collections.abc import Iterable, Sequence
from typing import Any

from termdesk.app.steps import Steps, batches

_BATCH = 50


def pack(content: object, bulk: Iterable[Sequence[object]] = ()) -> bytes:
    """`bulk` are the long lists within `content`. They go first, and it only refers to them."""
    pickler = pickle.Pickler(parcel := io.BytesIO())
    for items in bulk:
        for batch in batches(items, _BATCH):
            pickler.dump(batch)
    pickler.dump(content)
    return parcel.getvalue()


def unpack(parcel: bytes) -> Steps[Any]:
    unpickler = pickle.Unpickler(stream := io.BytesIO(parcel))
    while True:
        content = unpickler.load()
        if stream.tell() == len(parcel):
            return content
        gc.freeze()  # A book is a million tuples without a cycle. The collector need not walk them.
        yield
