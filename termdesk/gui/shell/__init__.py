"""What surrounds the document and the lists."""
