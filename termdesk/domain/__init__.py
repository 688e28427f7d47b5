"""Plain typed data that every other part shares. No I/O."""
