"""What every board is made of: results, an audience, a period and a scoring."""
