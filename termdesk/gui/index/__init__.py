"""The Index tab."""
