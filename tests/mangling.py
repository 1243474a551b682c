"""Damages one spot of a JSON value, for testing readers."""

import copy

from hypothesis import strategies as st

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    10**30,
    1.5,
    "",
    "x",
    "crete",
    "car_1",
    "sand",
    [],
    {},
    [None],
    [[]],
    {"a": 1},
]


def spots_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from spots_in(value[key])


@st.composite
def mangled(draw, value):
    value = copy.deepcopy(value)
    spots = list(spots_in(value))
    holder, key = spots[draw(st.integers(0, len(spots) - 1))]
    if draw(st.integers(0, 4)):
        holder[key] = copy.deepcopy(draw(st.sampled_from(ODD_VALUES)))
    else:
        del holder[key]
    return value
