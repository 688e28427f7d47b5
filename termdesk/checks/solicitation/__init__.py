"""Reads a solicitation as an evaluator would, and looks for what it asks in a proposal."""
