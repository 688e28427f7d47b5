"""The window that sets a proposal beside its solicitation."""
