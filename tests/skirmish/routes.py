EVERYBODY, PLAYERS, ACCOUNTS, OWNER = "everybody", "players", "accounts", "owner"

# Name: (who may, the method, its arguments).
ROUTES = {
    "index": (EVERYBODY, "get", lambda t: []),
    "export_all": (EVERYBODY, "get", lambda t: ["json"]),
    "skirmish": (PLAYERS, "get", lambda t: [t.skirmish.pk]),
    "export": (PLAYERS, "get", lambda t: [t.skirmish.pk, "json"]),
    "kit": (PLAYERS, "get", lambda t: [t.skirmish.pk]),
    "draw_again": (PLAYERS, "post", lambda t: [t.skirmish.pk]),
    "start": (PLAYERS, "post", lambda t: [t.skirmish.pk]),
    "finish": (PLAYERS, "post", lambda t: [t.skirmish.pk]),
    "give_up": (PLAYERS, "post", lambda t: [t.skirmish.pk]),
    "delete": (OWNER, "post", lambda t: [t.skirmish.pk]),
    "replace_invitation": (OWNER, "post", lambda t: [t.skirmish.pk]),
    "remove_player": (OWNER, "post", lambda t: [t.skirmish.pk]),
    "ready_made": (ACCOUNTS, "get", lambda t: ["watch"]),
    "new_squad": (ACCOUNTS, "get", lambda t: []),
    "squad": (OWNER, "get", lambda t: [t.squad.pk]),
    "type_squad": (ACCOUNTS, "get", lambda t: []),
    "squad_lines": (OWNER, "get", lambda t: [t.squad.pk]),
    "delete_squad": (OWNER, "post", lambda t: [t.squad.pk]),
    "new_follower": (OWNER, "get", lambda t: [t.squad.pk]),
    "edit_fighter": (OWNER, "get", lambda t: [t.squad.fighters.last().pk]),
    "delete_follower": (OWNER, "post", lambda t: [t.squad.fighters.last().pk]),
}
# test_joining.py tries the invitation, which is open to whoever has it.
COVERED = {f"skirmish:{name}" for name in (*ROUTES, "invitation")}
