"""Each reader: its sound samples, its bombs, and what using its result means."""
