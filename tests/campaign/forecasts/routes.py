MASTERS_ONLY = {
    "campaign:forecast": "get",
    "campaign:sample_game": "get",
    "campaign:balance": "post",
    "campaign:steer_forecast": "post",
}
COVERED = {*MASTERS_ONLY, "campaign:forecast_party"}
