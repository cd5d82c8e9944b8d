"""Signs that a player knew the stock. They are evidence for a person to weigh, never proof."""
