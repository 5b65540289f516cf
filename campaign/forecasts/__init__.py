"""A campaign hosts the forecast of a mission: it lends its party and its house rules."""
