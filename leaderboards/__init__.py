"""Boards, streaks and profiles, all rebuildable from the stored games."""
