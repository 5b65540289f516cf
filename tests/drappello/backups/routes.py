# Name, method, and whether its address takes a backup's name.
OWNERS_ONLY = [
    ("index", "get", False),
    ("make", "post", False),
    ("upload", "post", False),
    ("download", "get", True),
    ("restore", "get", True),
    ("restore", "post", True),
    ("delete", "post", True),
]

COVERED = {f"backups:{name}" for name, *_rest in OWNERS_ONLY}
