"""Lets any page list the viewer's challenges."""
