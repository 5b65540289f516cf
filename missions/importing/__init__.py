"""Reading rosters and spreadsheets, and turning their units into enemy profiles or characters."""
