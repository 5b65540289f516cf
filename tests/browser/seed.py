"""Run beside a server, on its data: stores each position given on standard input, and prints its sessions."""

import json
import pickle
import sys

import django


def _in_a_campaign(evening):
    """Gives the battle a briefing, a board and a TV, whose address it returns."""
    from campaign.home.services import create_starter
    from campaign.models import Stage

    campaign = create_starter(evening.master.user)
    mission = campaign.planned_missions.first().mission
    told = {"name": mission.name, "briefing": mission.briefing, "board": mission.board}
    Stage.objects.create(
        campaign=campaign, number=1, form="battle", status="fighting", battle=evening.battle, **told
    )
    return f"/screen/{campaign.screen}/"


def _store(party, commands, table, tv):
    from tests.battles.evening import Evening, client_of

    evening = Evening(*party, **table)
    for command in commands:
        evening.play(command)
    people = {"master": evening.master, **evening.players}
    sessions = {name: client_of(actor.user).session.session_key for name, actor in people.items()}
    return {"path": evening.url, "sessions": sessions, "tv": tv and _in_a_campaign(evening)}


if __name__ == "__main__":
    django.setup()
    while sys.stdin.buffer.peek():
        sys.stdout.write(json.dumps(_store(*pickle.load(sys.stdin.buffer))) + "\n")
        sys.stdout.flush()
