OWNER_ONLY = ("missions:profiles", "missions:import_units")
COVERED = {*OWNER_ONLY, "missions:units_template"}
