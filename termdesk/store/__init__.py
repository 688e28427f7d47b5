"""The project file and the analysis cache."""
