"""TermDesk finds a document's technical terms, checks them, and drafts its glossary and index."""
