OWNER_ONLY = {
    "stratagems:index": lambda things: [],
    "stratagems:add_starter": lambda things: [],
    "stratagems:new_card": lambda things: [],
    "stratagems:preview": lambda things: [],
    "stratagems:edit_card": lambda things: [things.card.pk],
    "stratagems:copy_card": lambda things: [things.card.pk],
    "stratagems:delete_card": lambda things: [things.card.pk],
    "stratagems:new_deck": lambda things: [],
    "stratagems:edit_deck": lambda things: [things.deck.pk],
    "stratagems:copy_deck": lambda things: [things.deck.pk],
    "stratagems:delete_deck": lambda things: [things.deck.pk],
}
COVERED = set(OWNER_ONLY)
