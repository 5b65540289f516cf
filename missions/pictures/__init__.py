"""The pictures of enemies, handouts and the story."""
