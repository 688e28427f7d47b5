"""Consistency rules: one module a rule."""
