"""Reports, held results and suspects, and the one queue in which a person settles them."""
