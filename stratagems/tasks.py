from jobs.services import handler
from stratagems import imports

handler(imports.DISCARD, atomic=False)(imports.discard)
