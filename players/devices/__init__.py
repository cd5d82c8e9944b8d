"""One player in several browsers: the codes that add one, and the list that signs one out."""
