"""The one exit. Each type here is filled field by field, so nothing reaches a seat unless it is listed."""
