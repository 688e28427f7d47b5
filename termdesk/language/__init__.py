"""Words and their forms, as every part must agree on them. It needs no model."""
