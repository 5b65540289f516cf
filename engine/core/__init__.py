"""The machinery that procedures and rules share: hooks, values, steps and dice."""
