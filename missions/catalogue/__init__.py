"""A master's private catalogue of datasheets, read from the CSV export that they download from Wahapedia."""
