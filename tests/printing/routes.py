OWNER_ONLY = {
    "stratagems:print_cards": lambda things: [],
    "stratagems:print_deck": lambda things: [things.deck.pk],
    "missions:print_enemies": lambda things: [],
    "missions:print_kit": lambda things: [things.mission.pk],
    "missions:print_briefing": lambda things: [things.mission.pk],
    "missions:print_masters_briefing": lambda things: [things.mission.pk],
}
FOR_MEMBERS = {
    "printing": [],
    "print_party": [],
    "print_sheet": [2],
    "print_blank": [],
    "print_stage": [1],
    "print_party_kit": [],
    "print_stage_kit": [1],
}
FOR_MASTERS = ("print_briefing", "print_masters_briefing", "print_enemies", "print_deck", "print_kit")

COVERED = {*OWNER_ONLY, *(f"campaign:{name}" for name in (*FOR_MEMBERS, *FOR_MASTERS)), "rules_summary"}
