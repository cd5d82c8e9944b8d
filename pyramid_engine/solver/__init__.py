"""The solver. `verdicts`, `tasks` and `pool` are its face, and import without Numba."""
