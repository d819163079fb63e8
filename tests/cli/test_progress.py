import pytest

from knobel.cli.progress import duration


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0.2, "1 s"),
        (104, "100 s"),
        (12_345, "3 hours"),
        (1e14, "3,200,000 years"),
        (1e30, "10^22 years"),
    ],
)
def test_a_duration_is_rounded_and_in_the_largest_unit_that_suits_it(seconds, text):
    assert duration(seconds) == text
