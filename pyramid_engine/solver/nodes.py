"""A search node is two 64-bit words: a bit for each talon card left, and these fields."""

TALON, FIELDS = 0, 1

SHAPE_MASK = (1 << 15) - 1
CURSOR_SHIFT, CURSOR_MASK = 15, 63
"""Talon cards below this bit are on the waste."""
LAP_SHIFT, LAP_MASK = 21, 3
"""Redeals made since the search's root."""
COST_SHIFT, COST_MASK = 23, 255
"""Moves made since the root, without the pyramid's Kings, which every win takes alike."""
PARENT_SHIFT = 31
"""The parent's index in the layer before."""

NEVER = 255
"""More moves than any game can last."""
