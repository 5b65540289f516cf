OWNER_ONLY = {
    "missions:index": lambda things: [],
    "missions:secondaries": lambda things: [],
    "missions:add_starter": lambda things: [],
    "missions:new": lambda things: [],
    "missions:edit": lambda things: [things.mission.pk],
    "missions:copy": lambda things: [things.mission.pk],
    "missions:delete": lambda things: [things.mission.pk],
    "missions:new_profile": lambda things: [],
    "missions:edit_profile": lambda things: [things.profile.pk],
    "missions:copy_profile": lambda things: [things.profile.pk],
    "missions:delete_profile": lambda things: [things.profile.pk],
    "missions:new_secondary": lambda things: [],
    "missions:edit_secondary": lambda things: [things.secondary.pk],
    "missions:delete_secondary": lambda things: [things.secondary.pk],
}
COVERED = set(OWNER_ONLY)
