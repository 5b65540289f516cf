"""Run beside a server, on its data: stores the position given on standard input, and prints its sessions."""

import json
import pickle
import sys

import django

if __name__ == "__main__":
    django.setup()
    from tests.battles.evening import Evening, client_of

    party, commands, table = pickle.load(sys.stdin.buffer)
    evening = Evening(*party, **table)
    for command in commands:
        evening.play(command)
    people = {"master": evening.master, **evening.players}
    sessions = {name: client_of(actor.user).session.session_key for name, actor in people.items()}
    json.dump({"path": evening.url, "sessions": sessions}, sys.stdout)
