"""A little of everything. Its text stays text: */ <b> & \\u0041 @param \0 \ud800."""

from toolbox._shapes import Circle, Color, Shape, Square, total_area
from toolbox.values import echo

__all__ = ["Circle", "Color", "Shape", "Square", "echo", "total_area"]
__version__ = "2.1.0"
