"""What every app builds on: refusals, limits, sockets, background work and the look."""
