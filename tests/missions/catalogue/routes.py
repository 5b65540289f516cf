FOR_ANY_MASTER = ("missions:catalogue", "missions:load_catalogue", "missions:delete_catalogue")
COVERED = {*FOR_ANY_MASTER, "missions:datasheet"}
