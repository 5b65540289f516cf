from django.utils.translation import gettext_lazy as _

from engine.planning import Lack

LACKS = {
    Lack.OBJECTIVES: _("The mission has too few objectives for this goal."),
    Lack.CRATES: _("The mission has too few weapon crates for this goal."),
    Lack.ENEMIES: _("Too few of the enemies that this goal names come to the table in time."),
    Lack.ALLIES: _("The mission has too few allies to escort."),
    Lack.CHARACTERS: _("A party has six characters at most."),
    Lack.TIME: _("This goal needs more rounds than its deadline allows."),
}
