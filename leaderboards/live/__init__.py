"""Open boards, kept up to date over a socket."""
