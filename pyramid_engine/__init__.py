"""The rules of Pyramid Solitaire. No Django, clock or I/O; only `solver` needs more than Python."""
