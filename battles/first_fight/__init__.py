"""The guided first fight: a script that the real engine plays, on the real turn card. Nothing is stored."""
