from tests.campaign.routes import MASTERS, MEMBERS

ROUTES = [
    ("career", "get", MEMBERS, 2),
    ("stage_log", "get", MEMBERS, 1),
    ("account", "get", MASTERS, 1),
    ("account", "post", MASTERS, 1),
    ("export", "post", MEMBERS, "csv"),
    ("export", "post", MASTERS, "json"),
    ("export_progress", "get", MEMBERS, "csv"),
    ("export_progress", "get", MASTERS, "json"),
    ("export_progress", "get", (), "docx"),
    ("export_file", "get", MEMBERS, "csv"),
    ("export_file", "get", MASTERS, "json"),
]
COVERED = {f"campaign:{name}" for name, *_rest in ROUTES}
