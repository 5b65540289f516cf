"""Bots play a mission on its board with the real engine. There is no Django here.

The calls are in `games`; `layout.laid_out` completes a board. None of the two loads shapely until a game is played.
"""
