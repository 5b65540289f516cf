COVERED = {"campaign:delete", "campaign:recover", "campaign:left"}
