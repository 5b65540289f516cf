"""What every app's API is built from. An endpoint is a typed function, and its types are its schema."""
