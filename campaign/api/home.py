from typing import Any, Literal

from django.db.models import Max, Q, QuerySet, Sum
from django.http import Http404, HttpResponse
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.request import Request

from accounts.access import master as account_of
from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, check
from accounts.api.paging import Page, Pager
from accounts.models import User
from campaign.access import member_of, memberships, organiser_of
from campaign.history.exports import download
from campaign.home import services
from campaign.home.forms import NewCampaignForm, SettingsForm
from campaign.masterless import services as masterless
from campaign.models import Member, Stage
from campaign.stages.points import Track
from characters.models import Kind
from common.validation import form_data
from engine.data.setup import HouseRules
from rulebook.extras.api import WrittenTraits, post_traits
from rulebook.extras.traits import HOUSE_RULES


class CampaignView(Struct):
    """`battle` is the id of the open stage's battle. `revision` is that of the name and house rules."""

    id: int
    name: str
    role: Literal["master", "player"]
    finished: bool
    points: int
    chapter: int
    battle: int | None
    next_stage: int
    house_rules: HouseRules
    revision: int
    masterless: bool


class NewCampaign(Body):
    """The starter campaign has its own name, party and missions."""

    name: str = ""
    starter: bool = False


class ChosenRules(HouseRules, frozen=True, forbid_unknown_fields=True):
    """A rule that is left out has its default, but `modules` and `settings` stay as they are."""

    modules: tuple[str, ...] | UnsetType = UNSET  # type: ignore[assignment]
    settings: WrittenTraits = UNSET  # type: ignore[assignment]


class Settings(Body):
    name: str
    house_rules: ChosenRules
    revision: Id


class Mastering(Body):
    """To set it false is to take over as master, which the history records."""

    masterless: bool


def _with_standing(members: QuerySet[Member]) -> QuerySet[Any]:
    done = Q(campaign__stages__status=Stage.Status.DONE)
    under_way = Q(campaign__stages__status__in=set(Stage.Status) - {Stage.Status.DONE})
    return members.select_related("campaign").annotate(
        points=Sum("campaign__stages__points", filter=done, default=0),
        finale=Sum("campaign__stages__points", filter=done & Q(campaign__stages__finale=True)),
        battle=Max("campaign__stages__battle", filter=under_way),
        last_stage=Max("campaign__stages__number", default=0),
    )


def _shown(member: Any) -> CampaignView:
    """Of a member from `_with_standing`."""
    campaign, now = member.campaign, Track(member.points, member.finale)
    return CampaignView(
        id=campaign.pk,
        name=campaign.name,
        role="master" if member.is_master else "player",
        finished=campaign.finished,
        points=now.points,
        chapter=now.chapter,
        battle=member.battle,
        next_stage=member.last_stage + 1,
        house_rules=campaign.house_rules,
        revision=campaign.settings_revision,
        masterless=campaign.masterless,
    )


def campaign_view(member: Member) -> CampaignView:
    return _shown(_with_standing(Member.objects.filter(pk=member.pk)).get())


@endpoint(memberships)
def list_campaigns(own: QuerySet[Member], pager: Pager) -> Page[CampaignView]:
    return pager.page(_with_standing(own.exclude(role=Member.Role.WAITING)).order_by("campaign"), _shown)


@endpoint(account_of, 201)
def create_campaign(user: User, body: NewCampaign) -> CampaignView:
    if body.starter:
        return campaign_view(services.create_starter(user).members.get())
    form = NewCampaignForm({"name": body.name})
    check(form)
    return campaign_view(services.create(user, form.cleaned_data["name"]).members.get())


@endpoint(member_of)
def read_campaign(member: Member) -> CampaignView:
    return campaign_view(member)


@endpoint(organiser_of)
def configure_campaign(master: Member, body: Settings) -> CampaignView:
    tables = {kind: master.campaign.table(kind).pk for kind in Kind.values}
    rules = body.house_rules
    modules = master.campaign.house_rules.modules if rules.modules is UNSET else rules.modules
    given = {"name": body.name, "revision": body.revision, "modules": modules}
    data = form_data(asdict(rules) | given | tables)
    post_traits(data, HOUSE_RULES, rules.settings, "settings")
    form = SettingsForm(data, master)
    check(form)
    name = form.cleaned_data["name"]
    services.configure(master.campaign, name, form.house_rules(), form.tables(), body.revision)
    return campaign_view(master)


@endpoint(organiser_of)
def set_mastering(organiser: Member, body: Mastering) -> CampaignView:
    if body.masterless:
        masterless.go_without(organiser.campaign)
    else:
        masterless.take_over(organiser)
    return campaign_view(organiser)


def _wanted(request: Request, pk: int, name: str) -> tuple[Member, str]:
    return member_of(request, pk), name


@endpoint(_wanted)
def export(wanted: tuple[Member, str]) -> HttpResponse:
    """`markdown`, `html`, `csv` and `pdf` are the history. Masters also have `json`, the archive, and `pack`.

    If a PDF has words that no font could print, the header `Unprintable-Words` names the first ten.
    """
    response = download(*wanted)
    if response is None:
        raise Http404
    return response
