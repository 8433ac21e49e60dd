"""The icon, theme, report template, help pages and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent
