COVERED = {"campaign:import"}
