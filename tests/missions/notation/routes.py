TYPED = {"missions:type_enemies": lambda things: []}
COPIED = {
    "missions:library_lines": lambda things: [],
    "missions:enemy_lines": lambda things: [things.profile.pk],
    "missions:mission_lines": lambda things: [things.mission.pk],
}
COVERED = {*TYPED, *COPIED}
