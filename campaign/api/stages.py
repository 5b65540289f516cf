from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among
from accounts.api.paging import Page, Pager
from campaign.access import judge_of, member_of
from campaign.api.stage_views import StageSummary, StageView, Visit, as_judge, as_member, summary, view
from campaign.history.services import write_account
from campaign.models import Member, Stage
from campaign.stages import services


class NewStage(Body):
    """`number` is the campaign's `next_stage`. An epilogue has no mission, and finishes the campaign."""

    number: Id
    mission: Id | None = None
    form: Stage.Form = Stage.Form.BATTLE


class Account(Body):
    """Markdown. `account_version` is the one that was read."""

    account: str
    account_version: str


@endpoint(member_of)
def list_stages(member: Member, pager: Pager) -> Page[StageSummary]:
    return pager.page(member.campaign.stages.all(), summary)


@endpoint(judge_of, 201)
def start_stage(master: Member, body: NewStage) -> StageView:
    if body.form == Stage.Form.EPILOGUE:
        return view(Visit(services.open_epilogue(master.campaign, body.number), master))
    planned = among(master.campaign.planned_missions.filter(mission=body.mission or 0), "mission")
    start = services.record_from_paper if body.form == Stage.Form.PAPER else services.start
    return view(Visit(start(planned, body.number), master))


@endpoint(as_member)
def read_stage(visit: Visit) -> StageView:
    return view(visit)


@endpoint(as_judge, 204)
def discard_stage(visit: Visit) -> None:
    """For a stage that was started by mistake, once its battle has been ended and left."""
    services.discard(visit.stage)


@endpoint(as_judge)
def write_stage_account(visit: Visit, body: Account) -> StageView:
    write_account(visit.stage, body.account, body.account_version)
    return view(visit)
