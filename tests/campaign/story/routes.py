PAGES = {
    *(f"campaign:{name}" for name in ("the_story", "new_passage", "edit_passage", "change_story", "journal")),
    *(
        f"campaign:{name}"
        for name in ("mission_story", "picture", "screen_picture", "settle_prize", "add_prize")
    ),
    *(f"missions:{name}" for name in ("story", "new_prize", "edit_prize", "picture")),
}
API = (
    "open_missions",
    "journal",
    "passages",
    "passage",
    "marks",
    "campaign_picture",
    "prizes",
    "prize",
    "pictures",
    "picture",
)
COVERED = PAGES | {f"api:{name}" for name in API}
