"""The rules of Pyramid Solitaire. No Django, clock or I/O."""
