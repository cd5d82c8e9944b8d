"""What the solver can tell a player: a hint during a game, and a review after it."""
