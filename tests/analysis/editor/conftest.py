"""The editor is tested in the explorer's browser."""

from tests.analysis.explorer.conftest import browser, explore, lab, visit

__all__ = ["browser", "explore", "lab", "visit"]
