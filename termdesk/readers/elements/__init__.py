"""What the office, HTML and XML readers share: markup becomes a tree, and the tree blocks."""
