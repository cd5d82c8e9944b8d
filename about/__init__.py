"""What a host says of their site: its name, a contact, an announcement and its own pages."""
