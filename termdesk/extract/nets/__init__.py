"""Khosla, Jones and Bowman's methods as analysis runs them. `training.nets` fits them."""
