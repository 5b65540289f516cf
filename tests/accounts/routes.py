# Name, method, and what its address takes: an account's id, or nothing.
OWNERS_ONLY = [
    ("server", "get", False),
    ("server", "post", False),
    ("revoke_invitation", "post", True),
    ("person", "get", True),
    ("start_reset", "post", True),
    ("cancel_reset", "post", True),
    ("delete_person", "post", True),
]
ONES_OWN = ["account", "delete"]
BY_LINK = ["invitation", "reset"]

COVERED = {
    f"accounts:{name}" for name in (*(name for name, *_rest in OWNERS_ONLY), *ONES_OWN, *BY_LINK, "sign_up")
}
