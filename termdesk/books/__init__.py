"""The back of the book: glossary and index."""
