"""The site-wide boards, as they are read."""
