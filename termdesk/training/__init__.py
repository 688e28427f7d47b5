"""Everything that makes models/ and the derived word lists. Never imported while analysing."""
