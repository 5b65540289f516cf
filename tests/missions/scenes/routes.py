COVERED = {"missions:scenes", "missions:new_scene", "missions:edit_scene"}
