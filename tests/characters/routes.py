OWNER_ONLY = {
    "characters:tables": lambda things: [],
    "characters:edit_table": lambda things: [things.table.pk],
    "characters:edit_row": lambda things: [things.table.pk, 1],
    "characters:copy_table": lambda things: [things.table.pk],
    "characters:delete_table": lambda things: [things.table.pk],
}
COVERED = set(OWNER_ONLY)
