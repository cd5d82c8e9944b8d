"""Computer rivals: honest players in a race's seats, whose moves go through the real log."""
