"""The NumPy shorthand that this package shares with the tagger."""

from termdesk.arrays import *  # noqa: F403
