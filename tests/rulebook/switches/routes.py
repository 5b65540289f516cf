COVERED = {"campaign:add_sample"}
