"""Ghost challenges: a finished game that anyone with the link can race against."""
