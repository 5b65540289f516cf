"""What any Django app here needs and no game knows."""
