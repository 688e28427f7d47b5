"""Fits the methods of Khosla, Jones and Bowman. `extract.nets` runs them."""
