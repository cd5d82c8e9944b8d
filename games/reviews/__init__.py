"""Reviews of finished games: asked for, worked out in the background, and stored."""
