"""In format 1 a veteran's campaigns shared its one sheet. This gives a past campaign its own, as it was.

A migration calls it with its own models, so it uses their columns and relations, and none of their methods.
"""
