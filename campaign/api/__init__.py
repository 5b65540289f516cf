"""Campaigns under /api/v1/."""

from accounts.api.endpoints import route
from campaign.api import aftermath, careers, home, party, planned_missions, prizes, stages, story

_CAMPAIGN = "campaigns/<int:pk>/"
_STAGE = _CAMPAIGN + "stages/<int:number>/"

urlpatterns = [
    route("campaigns/", "campaigns", get=home.list_campaigns, post=home.create_campaign),
    route(_CAMPAIGN, "campaign", get=home.read_campaign, put=home.configure_campaign),
    route(_CAMPAIGN + "export/<slug:name>/", "export", "exports", get=home.export),
    route(_CAMPAIGN + "mastering/", "mastering", put=home.set_mastering),
    route(_CAMPAIGN + "sheets/", "sheets", get=party.list_sheets, post=party.create_sheet),
    route(
        _CAMPAIGN + "sheets/<int:number>/",
        "sheet",
        get=party.read_sheet,
        put=party.replace_sheet,
        patch=party.retire_or_recall,
    ),
    route(_CAMPAIGN + "sheets/<int:number>/career/", "career", get=careers.read_career),
    route(_CAMPAIGN + "sequel/", "sequel", post=careers.begin_sequel),
    route(_CAMPAIGN + "missions/", "legs", get=planned_missions.list_legs, post=planned_missions.add_leg),
    route(
        _CAMPAIGN + "missions/<int:mission>/",
        "leg",
        patch=planned_missions.arrange_leg,
        delete=planned_missions.remove_leg,
    ),
    route(_CAMPAIGN + "open-missions/", "open_missions", get=story.list_open_missions),
    route(_CAMPAIGN + "journal/", "journal", get=story.read_journal),
    route(_CAMPAIGN + "passages/", "passages", get=story.list_passages, post=story.create_passage),
    route(
        _CAMPAIGN + "passages/<int:passage>/",
        "passage",
        put=story.replace_passage,
        patch=story.show_handout,
        delete=story.delete_passage,
    ),
    route(_CAMPAIGN + "marks/", "marks", get=story.list_marks, post=story.set_mark),
    route(_CAMPAIGN + "pictures/<slug:tag>/", "campaign_picture", get=story.read_campaign_picture),
    route(_CAMPAIGN + "stages/", "stages", get=stages.list_stages, post=stages.start_stage),
    route(
        _STAGE, "stage", get=stages.read_stage, patch=aftermath.correct_results, delete=stages.discard_stage
    ),
    route(_STAGE + "account/", "account", put=stages.write_stage_account),
    route(_STAGE + "leave-battle/", "leave_battle", post=aftermath.leave_battle),
    route(_STAGE + "return-to-battle/", "return_to_battle", post=aftermath.return_to_battle),
    route(_STAGE + "rewards/<int:reward>/", "reward", post=aftermath.settle_reward),
    route(_STAGE + "prizes/", "prizes", post=prizes.add_prize),
    route(_STAGE + "prizes/<slug:key>/", "prize", post=prizes.settle_prize),
    route(_STAGE + "roll/", "roll_rewards", post=aftermath.roll_rewards),
    route(_STAGE + "confirm/", "confirm", post=aftermath.confirm_stage),
    route(_STAGE + "take-back/", "take_back", post=aftermath.take_back_stage),
]
