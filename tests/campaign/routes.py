"""Every URL of the campaign app, and who may use it. Character 1 is the player's own."""

from collections.abc import Callable
from typing import NamedTuple

MASTER, PLAYER, STRANGER, ANONYMOUS = "master", "player", "stranger", "anonymous"
MASTERS = (MASTER,)
MEMBERS = (MASTER, PLAYER)
SIGNED_IN = (MASTER, PLAYER, STRANGER)
ANYBODY = (*SIGNED_IN, ANONYMOUS)


class Route(NamedTuple):
    name: str
    method: str
    allowed: tuple[str, ...]
    args: Callable = lambda world: []


def inside(*rest):
    return lambda world: [world.campaign.pk, *rest]


ROUTES = [
    Route("home", "get", SIGNED_IN),
    Route("campaign:list", "get", SIGNED_IN),
    Route("campaign:help", "get", SIGNED_IN),
    Route("campaign:starter", "post", (MASTER, STRANGER)),
    Route("campaign:join", "get", ANYBODY),
    Route("campaign:invitation", "get", ANYBODY, lambda world: [world.campaign.invitation]),
    Route("campaign:pass", "get", ANYBODY, lambda world: [world.campaign.passes.first().token]),
    Route("campaign:screen", "get", ANYBODY, lambda world: [world.campaign.screen]),
    Route("campaign:screen_portrait", "get", ANYBODY, lambda world: [world.campaign.screen, 1]),
    Route("campaign:campaign", "get", MEMBERS, inside()),
    Route("campaign:stop_waiting", "post", MEMBERS, inside()),
    Route("campaign:history", "get", MEMBERS, inside()),
    Route("campaign:export", "get", MEMBERS, inside("markdown")),
    Route("campaign:export", "get", MASTERS, inside("json")),
    Route("campaign:export", "get", (), inside("docx")),
    *(
        Route(f"campaign:{name}", method, MASTERS, inside())
        for name in ("settings", "new_character", "new_mission")
        for method in ("get", "post")
    ),
    *(Route(f"campaign:{name}", "get", MASTERS, inside()) for name in ("missions", "people")),
    *(
        Route(
            "campaign:edit_mission", method, MASTERS, lambda world: [world.campaign.pk, world.planned(1).pk]
        )
        for method in ("get", "post")
    ),
    *(
        Route(f"campaign:{name}", "post", MASTERS, inside())
        for name in (
            *("bring", "add_mission", "arrange", "start", "finish", "sequel", "admit", "remove", "admission"),
            *("replace_invitation", "replace_screen", "issue_pass", "revoke_pass"),
        )
    ),
    Route("campaign:character", "get", MEMBERS, inside(2)),
    Route("campaign:character_lines", "get", MEMBERS, inside(2)),
    Route("campaign:portrait", "get", MEMBERS, inside(1)),
    *(Route("campaign:edit_character", method, MASTERS, inside(1)) for method in ("get", "post")),
    *(
        Route(f"campaign:{name}", "post", MASTERS, inside(1))
        for name in ("retire", "take_out", "remove_scar", "seat", "send_in")
    ),
    Route("campaign:take", "post", MEMBERS, inside(3)),
    *(Route(f"campaign:{name}", "post", MEMBERS, inside(1)) for name in ("hand_over", "give_up")),
    *(Route(f"campaign:{name}", "post", MASTERS, inside(2)) for name in ("hand_over", "give_up")),
    *(
        Route(f"campaign:{name}", method, allowed, inside(character))
        for name, method in (
            *(("frame_portrait", "get"), ("story", "get"), ("story", "post")),
            *(("frame_portrait", "post"), ("award_note", "post"), ("whole_picture", "get")),
        )
        for character, allowed in ((1, MEMBERS), (2, MASTERS))
        if (name, character) != ("whole_picture", 2)
    ),
    *(Route("campaign:recap", method, MEMBERS, inside(1)) for method in ("get", "post")),
    Route("campaign:keepsake", "get", MEMBERS, inside(1, "picture")),
    Route("campaign:keepsake", "get", (), inside(1, "json")),
    Route("campaign:reword", "post", MASTERS, inside(1, 1)),
    Route("campaign:stage", "get", MEMBERS, inside(1)),
    Route("campaign:settle", "post", MEMBERS, inside(1, 1)),
    Route("campaign:settle", "post", MASTERS, inside(1, 2)),
    *(
        Route(f"campaign:{name}", "post", MASTERS, inside(1))
        for name in (
            "leave_battle",
            "return_to_battle",
            "correct",
            "tell",
            "roll_all",
            "confirm",
            "take_back",
            "discard",
        )
    ),
    Route("api:campaigns", "get", SIGNED_IN),
    Route("api:campaign", "get", MEMBERS, inside()),
    Route("api:sheets", "get", MEMBERS, inside()),
    Route("api:sheet", "get", MEMBERS, inside(2)),
    Route("api:export", "get", MEMBERS, inside("markdown")),
    Route("api:export", "get", MASTERS, inside("json")),
]

COVERED = {route.name for route in ROUTES}
