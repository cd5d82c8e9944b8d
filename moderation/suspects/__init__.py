"""Gathering the evidence on who may have known a daily's stock."""
