"""How a module that lets units shoot at the scenery tells the others, which it must not import."""

from engine.core.hooks import Query, Trigger

# In place of ATTACKED, for a shot in the unit's own turn that has no unit as its target.
SHOT_AT_SCENERY = Trigger[Query]()
