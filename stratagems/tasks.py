from jobs import imports
from jobs.services import handler

handler(imports.DISCARD, atomic=False)(imports.discard)
