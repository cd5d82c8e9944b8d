"""The admin's first page: what is waiting, and how the site is used."""
