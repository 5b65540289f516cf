"""Who gets past each route's access check. An argument in quotes is an id that the test looks up."""

MASTERS = {"master"}
MEMBERS = {"master", "player"}
ACCOUNTS = {"master", "stranger"}
SIGNED_IN = MEMBERS | ACCOUNTS
LIBRARY = {
    "profiles": "profile",
    "secondaries": "secondary",
    "missions": "mission",
    "cards": "card",
    "decks": "deck",
}

CASES = [
    ("schema", (), {"get": SIGNED_IN}),
    ("campaigns", (), {"get": SIGNED_IN, "post": ACCOUNTS}),
    ("campaign", ("campaign",), {"get": MEMBERS, "put": MASTERS}),
    ("export", ("campaign", "history"), {"get": MEMBERS}),
    ("export", ("campaign", "archive"), {"get": MASTERS}),
    ("sheets", ("campaign",), {"get": MEMBERS, "post": MASTERS}),
    ("sheet", ("campaign", 1), {"get": MEMBERS, "put": MASTERS, "patch": MASTERS}),
    ("career", ("campaign", 1), {"get": MEMBERS}),
    ("sequel", ("campaign",), {"post": MASTERS}),
    ("legs", ("campaign",), {"get": MASTERS, "post": MASTERS}),
    ("leg", ("campaign", "mission"), {"patch": MASTERS, "delete": MASTERS}),
    ("stages", ("campaign",), {"get": MEMBERS, "post": MASTERS}),
    ("stage", ("campaign", 1), {"get": MEMBERS, "patch": MASTERS, "delete": MASTERS}),
    ("account", ("campaign", 1), {"put": MASTERS}),
    ("reward", ("campaign", 1, "own scar"), {"post": MEMBERS}),
    ("reward", ("campaign", 1, "other scar"), {"post": MASTERS}),
    *(
        (name, ("campaign", 1), {"post": MASTERS})
        for name in ("leave_battle", "return_to_battle", "roll_rewards", "confirm", "take_back")
    ),
    *((name, ("battle",), {"get": MEMBERS}) for name in ("battle", "battle_log", "battle_odds")),
    *((f"battle_{name}", ("battle",), {"post": MEMBERS}) for name in ("commands", "undo", "tray", "volley")),
    *((name, (), {"get": ACCOUNTS, "post": ACCOUNTS}) for name in LIBRARY),
    *((name, (name,), dict.fromkeys(("get", "put", "delete"), MASTERS)) for name in LIBRARY.values()),
]

# test_tokens.py and test_conventions.py have the cases of these.
OTHERS = {"accounts:tokens", "accounts:revoke_token", "api:reference", "api_not_found"}
COVERED = {f"api:{name}" for name, _args, _methods in CASES} | OTHERS
