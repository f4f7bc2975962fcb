"""The fuzzer's checks, on seeded changes to its samples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .untrusted import TARGETS, WORDS

PIECES = st.sampled_from([word.encode() for word in WORDS]) | st.binary(max_size=3)
EDITS = st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 6), PIECES), max_size=4)


@pytest.mark.parametrize("target", TARGETS)
@settings(max_examples=150)
@given(data=st.data(), edits=EDITS)
def test_damaged_input_is_read_soundly_or_refused(target, data, edits):
    check, samples = TARGETS[target]
    sample = data.draw(st.sampled_from(samples))
    for place, length, piece in edits:
        at = place % (len(sample) + 1)
        sample = sample[:at] + piece + sample[at + length :]
    check(sample)
