COVERED = {"campaign:take_over", "campaign:go_without_a_master", "api:mastering"}
