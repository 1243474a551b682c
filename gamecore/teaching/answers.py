"""Reads numbers as people type them, in English or Italian."""

import re
from fractions import Fraction

from gamecore.text import folded

LONGEST = 200  # Characters in an answer.

_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ITALIAN = """zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici
    quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta sessanta settanta ottanta
    novanta"""
_PARTS = {
    2: "half halves mezzo mezza mezzi meta",
    3: "third thirds terzo terzi",
    4: "quarter quarters fourth fourths quarto quarti",
    5: "fifth fifths quinto quinti",
    10: "tenth tenths decimo decimi",
}
_DENOMINATORS = {word: size for size, names in _PARTS.items() for word in names.split()}


def _number_words() -> dict[str, int]:
    values = [*range(20), *range(20, 100, 10)]
    english, italian = (dict(zip(values, names.split(), strict=True)) for names in (_ENGLISH, _ITALIAN))
    for tens in range(20, 100, 10):
        for unit in range(1, 10):
            english[tens + unit] = english[tens] + english[unit]
            italian[tens + unit] = (italian[tens][:-1] if unit in (1, 8) else italian[tens]) + italian[unit]
    words = {word: value for names in (english, italian) for value, word in names.items()}
    for hundreds in range(1, 10):
        stem = "cento" if hundreds == 1 else f"{italian[hundreds]}cento"
        words |= {stem + (italian[rest] if rest else ""): 100 * hundreds + rest for rest in range(100)}
        words |= {stem[:-1] + italian[rest]: 100 * hundreds + rest for rest in (8, *range(80, 90))}
    nothing = ("none", "nothing", "nil", "nessuno", "nessuna", "nessun", "niente", "nulla")
    return words | dict.fromkeys(nothing, 0) | {"un": 1, "una": 1}


_WORDS = _number_words()
_DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)"
_QUANTITY = re.compile(
    rf"(?P<minus>-\s*)?(?:(?P<whole>\d+)\s+(?:and\s+|e\s+)?(?=\d+\s*/))?(?P<top>{_DECIMAL})"
    rf"(?:\s*/\s*(?P<bottom>{_DECIMAL}))?(?P<percent>\s*%)?"
)
# Words that make a number something other than itself: "not 3", "more than 3", "3 thousand".
_QUALIFIED = re.compile(
    r"[<>≤≥≠]|\b(not|non|than|piu di|meno di|thousands?|mille|mila|million\w*|milion\w)\b"
)


def in_digits(text: str) -> str:
    """Rewrite the words of a number as digits and signs: "minus two thirds" becomes "- 2/3"."""
    text = re.sub(r"\b(per ?cento?|percento?)\b", "%", text)
    text = re.sub(r"\b(minus|negative|meno)\b", "-", text)
    text = re.sub(r"\b([a-z]+ty)[ -](one|two|three|four|five|six|seven|eight|nine)\b", r"\1\2", text)
    text = re.sub(r"[a-z]+", lambda word: str(_WORDS.get(word[0], word[0])), text)
    text = re.sub(
        r"(?:\b(\d) )?hundred(?: and)?(?: (\d\d?)\b)?",
        lambda found: str(100 * int(found[1] or 1) + int(found[2] or 0)),
        text,
    )
    text = re.sub(
        rf"(?:\b(\d+|a)[ -])?\b({'|'.join(_DENOMINATORS)})\b",
        lambda found: f"{(found[1] or 'a').replace('a', '1')}/{_DENOMINATORS[found[2]]}",
        text,
    )
    text = re.sub(r"(?<=\d) (?:point|virgola) (?=\d)", ".", text)
    return re.sub(r"(?<=\d) (?:[a-z]+ )?(?:in|out of|over|su|fratto) (?=\d)", "/", text)


def read_number(text: str) -> Fraction | None:
    """Return the one number that `text` states, or None if it states none or several.

    It reads "0,25", ".25", "25%", "1/4", "¼", "1 in 4", "un quarto", "tre", "3 weeks" and "2 + 1 = 3".
    A comma or a point is always the decimal sign: no answer in these games reaches the thousands.
    """
    if len(text) > LONGEST:
        return None
    text = folded(re.sub("(?=[¼-¾⅐-⅞])", " ", text)).rpartition("=")[2]
    if _QUALIFIED.search(text):
        return None
    text = text.translate(str.maketrans("−–—⁄÷,", "---//."))
    text = in_digits(re.sub(r"(?<=[a-z])\.", " ", text))
    found = list(_QUANTITY.finditer(text))
    if len(found) != 1:
        return None
    (number,) = found
    bottom = Fraction(number["bottom"] or 1)
    if not bottom:
        return None
    value = int(number["whole"] or 0) + Fraction(number["top"]) / bottom
    return value * (-1 if number["minus"] else 1) / (100 if number["percent"] else 1)
