COVERED = {"missions:board", "missions:board_preview", "missions:board_map"}
