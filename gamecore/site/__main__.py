"""`python -m gamecore.site FOLDER`."""

import sys
from pathlib import Path

from gamecore.errors import GameError
from gamecore.site.build import build_site

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit("Usage: python -m gamecore.site FOLDER")
    try:
        build_site(Path(sys.argv[1]))
    except (GameError, OSError) as error:
        sys.exit(f"gamecore: {error}")
