from campaign.history.exports import FORMATS


def test_house_rules_are_set_from_the_revision_that_was_read(world, master, home):
    body = {"name": "Dell'Ombra", "house_rules": {"round_limit": 5, "reroll_near_ally": False}, "revision": 0}
    assert master.put(home, body)["house_rules"] == body["house_rules"]
    assert (world.fresh().name, world.fresh().house_rules.round_limit) == ("Dell'Ombra", 5)
    assert master.refused("put", home, body) == (409, "stale")
    assert master.refused("put", home, body | {"house_rules": {"limit": 1}}) == (
        400,
        "invalid",
        "house_rules.limit",
    )


def test_a_character_is_made_edited_and_retired(master, home):
    written = master.get(home + "sheets/1/")["written"]
    assert master.refused("post", home + "sheets/", written) == (409, "refused")
    assert master.refused("post", home + "sheets/", written | {"class_id": "x"}) == (
        400,
        "invalid",
        "class_id",
    )
    assert master.patch(home + "sheets/1/", {"retired": True})["retired"]
    made = master.post(home + "sheets/", written | {"name": "Niccolò"})
    url, faster = f"{home}sheets/{made['number']}/", made["written"] | {"move": 9}
    edited = master.put(url, faster)
    assert (edited["current"]["move"]["value"], len(edited["history"])) == (9, 1)
    assert edited["written"]["weapons"] == written["weapons"]
    assert master.refused("put", url, faster) == (409, "stale")


def test_missions_are_arranged(master, home):
    mission = master.post("missions/", {"name": "Ambush", "primary": "Get out"})["id"]
    master.post(home + "missions/", {"mission": mission})
    moved = master.patch(f"{home}missions/{mission}/", {"position": 1, "skipped": True})
    assert (master.get(home + "missions/")["results"][0], moved["skipped"]) == (moved, True)
    master.delete(f"{home}missions/{mission}/")
    assert "Ambush" not in str(master.get(home + "missions/"))


def test_a_stage_from_its_start_to_its_awards_and_back(world, master, anna, home, run_jobs, script_dice):
    start, url = {"number": 1, "mission": world.planned(1).mission_id}, home + "stages/1/"
    battle = f"battles/{master.post(home + 'stages/', start)['battle']}/"
    assert master.refused("post", url + "leave-battle/") == (409, "refused")
    master.post(
        battle + "commands/", {"revision": master.get(battle)["revision"], "commands": [{"do": "end_battle"}]}
    )
    master.post(url + "leave-battle/")
    parts = [{"character": 1, "died": True, "crates": 1}, {"character": 2, "died": True}]
    assert master.patch(url, {"goals": {"primary": True}, "parts": parts})["won"]

    scar, crate, _brunos = anna.get(url)["rewards"]
    assert anna.post(f"{url}rewards/{scar['id']}/", {"face": 1})["rewards"][0]["faces"] == [1]
    assert anna.refused("post", f"{url}rewards/{scar['id']}/", {"clear": True}) == (404, "not_found")
    anna.post(f"{url}rewards/{crate['id']}/", {"weapon": int(min(crate["weapons"])), "roll": True})
    assert master.refused("post", url + "confirm/", {"attempt": 0}) == (409, "refused")
    master.post(url + "roll/")
    script_dice(3, 3)
    run_jobs()
    master.post(url + "confirm/", {"attempt": 0})
    run_jobs()
    assert (anna.get(home + "stages/")["results"][0]["status"], len(world.earned(1))) == ("done", 2)

    master.put(url + "account/", {"account": "*Won*", "account_version": master.get(url)["account_version"]})
    assert anna.get(url)["account"] == "*Won*"
    assert master.post(url + "take-back/", {"attempt": 0})["status"] == "reckoning"
    assert world.earned(1) == []


def test_a_correction_is_whole_or_not_at_all(world, master, home):
    master.post(home + "stages/", {"number": 1, "mission": world.planned(1).mission_id, "form": "paper"})
    body = {"goals": {"primary": True}, "parts": [{"character": 9, "died": True}]}
    assert master.refused("patch", home + "stages/1/", body) == (400, "invalid", "parts[0].character")
    assert world.stage.points == 0
    master.delete(home + "stages/1/")
    assert world.stage is None


def test_an_epilogue_finishes_the_campaign(world, master, home, run_jobs):
    master.post(home + "stages/", {"number": 1, "form": "epilogue"})
    master.post(home + "stages/1/confirm/", {"attempt": 0})
    run_jobs()
    assert master.get(home)["finished"]


def test_a_player_gets_every_export_but_the_archive_and_the_pack(anna, home):
    for name, format_ in FORMATS.items():
        answer = anna.send("get", f"{home}export/{name}/")
        expected = (404, "application/json") if name in ("json", "pack") else (200, format_.content_type)
        assert (answer.status_code, answer["Content-Type"]) == expected
