"""Settled names, for other tools."""

FORMATS = {"csv": ".csv"}
