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
# These name no battle, and test_tips.py and first_fight/ try them as each kind of person.
COVERED = {*CASES, "battles:tip", "battles:first_fight"}
