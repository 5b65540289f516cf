from tests.campaign.routes import MASTERS, MEMBERS

ROUTES = {
    "templates": ("get", MEMBERS),
    "characters": ("get", MASTERS),
    "import_characters": ("post", MASTERS),
    "catalogue": ("post", MASTERS),
    "type_characters": ("post", MASTERS),
    "type_proposal": ("post", MEMBERS),
    "party_lines": ("get", MEMBERS),
    "propose": ("post", MEMBERS),
    "withdraw": ("post", MEMBERS),
    "approve": ("post", MASTERS),
    "decline": ("post", MASTERS),
}
COVERED = {f"campaign:{name}" for name in (*ROUTES, "proposal_portrait", "datasheet")}
