"""The optional modules outside a battle: their switches, and the extra values that they ask for.

All of it is built from the declarations in `engine.modules`.
"""
