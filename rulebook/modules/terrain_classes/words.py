from django.utils.translation import gettext_lazy as _

_SOFT = _("The hit roll of a shot needs 2 more, up to 6+.")

NAMES = {
    "terrain_classes": (
        _("Terrain classes"),
        _("Terrain slows, hides and protects by its class. Cover makes hitting or wounding harder."),
    ),
    "soft_cover": (_("Soft cover"), _SOFT),
    "ground_veiled": (_("Soft cover from terrain"), _SOFT),
    "body_cover": (
        _("Body cover"),
        _("Against a half hidden target the wound roll of a shot needs 1 more, up to 6+."),
    ),
    "ground_too_deep": (
        _("Terrain too deep"),
        _('Sight passes through 6" of an insubstantial feature and 4" of a substantial one.'),
    ),
    "ground_solid": (_("Solid feature in the line"), _("A solid feature blocks sight.")),
    "ground_overhead": (_("Hidden from the air"), _("Aircraft do not see infantry inside a feature.")),
}
STAND_INS = {"half_hidden": "body_cover"}
PHRASES = {
    "ground_clear": _("Nothing is in the way."),
    "ground_veiled": _("The line crosses a feature: %(target)s has soft cover."),
    "ground_exposed": _("The line crosses a feature, but this weapon ignores cover."),
    "ground_too_deep": _("%(unit)s cannot see %(target)s: the feature between is too deep."),
    "ground_solid": _("%(unit)s cannot see %(target)s behind a solid feature."),
    "ground_overhead": _("%(unit)s cannot see %(target)s from the air: it is infantry inside a feature."),
    "ground_inside": _("Target inside a feature"),
    "ground_feature": _("Terrain in the line"),
    "ground_feature.0": _("Nothing, or small features"),
    "ground_feature.1": _('Insubstantial, up to 6"'),
    "ground_feature.2": _('Insubstantial, over 6"'),
    "ground_feature.3": _('Substantial, up to 4"'),
    "ground_feature.4": _('Substantial, over 4"'),
    "ground_feature.5": _("Solid feature"),
    "ground.open": _("open ground"),
    "ground.road": _("roads"),
    "ground.poor": _("poor ground"),
    "ground.small": _("small features"),
    "ground.insubstantial": _("insubstantial features"),
    "ground.substantial": _("substantial features"),
    "ground.solid": _("solid features"),
    "ground.steep": _("slopes over 45°"),
    "ground.barrier": _("barriers"),
}
