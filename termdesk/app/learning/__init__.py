"""Learn from my decisions: re-ranks the undecided terms to suit the writer."""
