"""Whether `dev` brings OpenSpiel and PettingZoo. It goes by version, so that a lost package still fails."""

import sys

from gamecore.study.extras import NEWEST_PYTHON

HAS_TOOLKITS = sys.version_info[:2] <= min(NEWEST_PYTHON.values())
