"""Numbers as people type them, with either decimal mark and with thousands set apart."""

import re
from decimal import Decimal

_SIGNS = str.maketrans("−–’．，\xa0\u202f\u2009", "--'.,   ")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(?:\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' ])\d{{3}}(?:(?P=gap)\d{{3}})*(?![eE]))"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}
LONGEST = 60  # Characters in a number.


def readings(text: str) -> dict[str, Decimal]:
    """Return what `text` is worth under each decimal mark, "." or ",", that it can be read with.

    "1,5" gives {",": 1.5}, "1,781" gives {".": 1781, ",": 1.781}, and what is no number gives {}.
    """
    text = text.translate(_SIGNS).strip()
    return {
        mark: Decimal(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
        for mark, pattern in _WRITTEN_WITH.items()
        if len(text) <= LONGEST and pattern.fullmatch(text)
    }


def is_ambiguous(text: str) -> bool:
    """Whether a number's one mark could stand for decimals or for thousands, as in "1.200"."""
    return len({*readings(text).values()}) > 1


def decimal_cell(number: float) -> str:
    """Write a number so that it reads one way only: 1.125 could be 1125, and 1.1250 cannot."""
    text = str(number)
    return f"{text}0" if text[-4:-3] == "." and is_ambiguous(text) else text
