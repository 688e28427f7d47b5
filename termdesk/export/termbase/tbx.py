"""A term list as TBX-Basic."""

from termdesk.export.tbx import as_tbx as render

__all__ = ["render"]
