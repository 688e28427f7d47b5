"""Where the shipped models and resources lie."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# Inside the package once installed; beside it in a checkout.
_ROOT = PACKAGE if (PACKAGE / "resources").is_dir() else PACKAGE.parent

MODELS = _ROOT / "models"
TERM_MODELS = MODELS / "terms"
RESOURCES = _ROOT / "resources"
SAMPLE = RESOURCES / "sample" / "hydraulic-power-unit.md"
