"""Lets a Jupyter notebook draw Knobel's values.

The models must not import the rendering code, so the public API registers it with `draw`.
"""

from functools import singledispatch

_MAX_SUMMARY_LENGTH = 100


@singledispatch
def draw(value: object) -> str | None:
    """The value's SVG, if it has one. The public API registers how each type is drawn."""
    return None


class Drawable:
    def _repr_svg_(self) -> str | None:
        return draw(self)


def short_repr(value: object, summary: str) -> str:
    if len(summary) > _MAX_SUMMARY_LENGTH:
        summary = f"{summary[: _MAX_SUMMARY_LENGTH - 3]}..."
    return f"<{type(value).__name__} {summary}>"
