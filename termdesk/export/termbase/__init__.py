"""Settled names, for other tools."""

FORMATS = {"csv": ".csv", "xlsx": ".xlsx", "tbx": ".tbx", "vale": ""}
