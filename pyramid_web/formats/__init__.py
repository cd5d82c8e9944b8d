"""Date formats, for each language in which they differ from Django's own."""
