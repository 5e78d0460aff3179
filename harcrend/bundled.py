"""What comes with Harcrend. The site's theme and wording are the defaults of every other site."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# Installed, these two are inside the package. In a checkout they are beside it.
_HOME = PACKAGE if (PACKAGE / "site_src").is_dir() else PACKAGE.parent
SITE = _HOME / "site_src"
PYPROJECT = _HOME / "pyproject.toml"

LANGUAGES = ("hu", "en")
