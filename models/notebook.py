"""How values show in a notebook, although models cannot import what draws them."""

from functools import singledispatch

_LONGEST = 100


@singledispatch
def draw(value: object) -> str | None:
    """The value's SVG, if it has one. The public API registers how each type is drawn."""
    return None


class Drawable:
    def _repr_svg_(self) -> str | None:
        return draw(self)


def short_repr(value: object, summary: str) -> str:
    if len(summary) > _LONGEST:
        summary = f"{summary[: _LONGEST - 3]}..."
    return f"<{type(value).__name__} {summary}>"
