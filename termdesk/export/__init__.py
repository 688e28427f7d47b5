"""One module a format."""

# Stamped on exported documents, so that one saved among its sources is not taken for a source.
STAMP = "Exported by TermDesk"
UNDEFINED = "Not defined in the document."
