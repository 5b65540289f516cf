OWNER_ONLY = {
    "characters:tables": lambda things: [],
    "characters:edit_table": lambda things: [things.table.pk],
    "characters:edit_row": lambda things: [things.table.pk, 1],
    "characters:copy_table": lambda things: [things.table.pk],
    "characters:delete_table": lambda things: [things.table.pk],
}
# test_ability_editor.py has its cases.
SIGNED_IN = {"characters:preview_ability"}
COVERED = set(OWNER_ONLY) | SIGNED_IN
