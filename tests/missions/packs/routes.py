COVERED = {"missions:packs", "missions:export_pack"}
