import pytest

from knobel import hanoi


@pytest.fixture
def game(visit, tmp_path):
    """Open the page of a puzzle. `visiting` has the options of `visit`."""

    def call(position, *, visiting=None, lang=None, tips=True, **options):
        path = tmp_path / "hanoi.html"
        hanoi.save_page(hanoi.puzzle(position, **options), path, lang=lang, tips=tips, force=True)
        return visit(path, **visiting or {})

    return call
