"""A position as SVG, for notebooks."""

from __future__ import annotations

from .board import POINTS, STEPS, place_of, point_name

_INKS = {"r": "#c8372d", "b": "#27518f"}


def svg(cells: str, caption: str) -> str:
    """Of the 45 cells of a position's text. The caption is never users' text."""
    lines = "".join("M{} {}L{} {}".format(*place_of(a), *place_of(b)) for a, b in STEPS if a < b)
    shapes = [f'<path d="{lines}" stroke="#8a5423" stroke-width=".05"/>']
    for point in POINTS:
        (x, y), name = place_of(point), point_name(point)
        if ink := _INKS.get(cells[point]):
            shapes.append(f'<circle cx="{x}" cy="{y}" r=".42" fill="{ink}"/>')
        if cells[point] == "b":  # An eye, for those who cannot tell the colours apart.
            shapes.append(f'<circle cx="{x}" cy="{y}" r=".14" fill="#fff"/>')
        if x == 0:
            shapes.append(f'<text x="-5" y="{y + 0.2}">{name[1]}</text>')
        if y == 0:
            shapes.append(f'<text x="{x}" y="7.1">{name[0]}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="264" height="348" viewBox="-5.7 -6.7 11 15"'
        ' font-family="sans-serif" font-size=".55" text-anchor="middle">'
        '<rect x="-5.7" y="-6.7" width="11" height="15" fill="#fff"/>'
        f'{"".join(shapes)}<text y="8">{caption}</text></svg>'
    )
