"""Each route, with its method and who may use it."""

SEATED = {"master", "player"}
CASES = {
    "battles:battle": ("get", SEATED),
    "battles:log": ("get", SEATED),
    "battles:newcomer": ("get", {"master"}),
    "battles:pause": ("get", {"master"}),
    "battles:photo": ("get", {"master"}),
    "battles:feed": ("get", SEATED),
    "api:battle": ("get", SEATED),
    "api:battle_commands": ("post", SEATED),
}
COVERED = set(CASES)
