from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import master as account_of
from accounts.access import user_of
from accounts.veils import require_unveiled
from campaign.access import master_of, member_or_newcomer, memberships, organiser_of
from campaign.aftermath.applying import without_backup
from campaign.aftermath.finale import finale
from campaign.archive.forms import ArchiveForm
from campaign.home import deletion, modules, sequels, services
from campaign.home.forms import NewCampaignForm, OnceForm, SettingsForm
from campaign.home.sequels import sequel_for
from campaign.models import Member, Proposal
from campaign.pages import at_field, page, showing_refusals
from campaign.party.roster import Entry, proposed, roster
from campaign.party.services import is_full
from campaign.people.links import codes
from campaign.stages.planned_missions import fit_of, fits, to_play
from campaign.stages.points import track
from campaign.stages.services import next_number
from campaign.story.overview import overview
from campaign.story.road import Road
from campaign.story.starter import starter_campaign
from common.pages import posted
from common.refusals import listed
from common.search import search
from missions.models import Mission

CAMPAIGNS_TO_A_PAGE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    # A campaign that goes on in a sequel is no longer the one to open.
    going_on = memberships(request).exclude(campaign__prequel=None).values("campaign__prequel")
    own = list(memberships(request).exclude(campaign__in=going_on)[:2])
    return redirect(own[0].campaign) if len(own) == 1 else list_page(request)


def list_page(request: HttpRequest, **sent: OnceForm) -> HttpResponse:
    own = memberships(request).order_by("campaign__finished", "-campaign")
    found = search(request.GET, own, lambda member: [member.campaign], CAMPAIGNS_TO_A_PAGE)
    context = {
        "found": found,
        "own": [(member, track(member.campaign)) for member in found.page.items],
        "deleted": deletion.recoverable(user_of(request)),
        "starter": starter_campaign(),
        "starter_form": OnceForm(auto_id=False),
        "form": NewCampaignForm(),
        "archive_form": ArchiveForm(),
    }
    return render(request, "campaign/home/list.html", context | sent)


def campaigns(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        answers = form.cleaned_data
        return redirect(services.create(account_of(request), answers["name"], key=answers["key"]))
    return list_page(request, form=form)


@require_POST
def starter(request: HttpRequest) -> HttpResponse:
    user, form = account_of(request), OnceForm(request.POST)
    if not form.is_valid():
        return redirect("campaign:list")
    if "masterless" not in request.POST:
        # Its master would read the very missions that another campaign keeps from them.
        require_unveiled(user, *Mission.objects.filter(owner=user).exclude(starter_key=""))
    return redirect(
        services.create_starter(user, key=form.cleaned_data["key"], masterless="masterless" in request.POST)
    )


@require_safe
def campaign(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        member = member_or_newcomer(request, pk)
    except Http404:
        # This is the address that a phone keeps. The page is the same for a campaign that never was.
        return render(request, "campaign/home/left.html", status=404)
    if member.is_waiting:
        return page(request, member, "home/waiting")
    return _master_home(request, member) if member.is_master else _player_home(request, member)


def _finale(member: Member) -> dict[str, object]:
    campaign = member.campaign
    if not campaign.finished:
        return {}
    return {"last": campaign.stages.last(), "finale": finale(campaign), "sequel": sequel_for(member)}


@require_POST
def begin_sequel(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        sequel, busy = sequels.begin(master)
        if busy:
            said = _("These characters are in another campaign, so they stay behind: %(names)s.")
            messages.warning(request, said % {"names": listed(busy)})
        return redirect(sequel)
    return redirect(master.campaign)


def _unplayed(party: list[Entry]) -> int:
    """How many characters the master would run beside the players. With no player yet, nothing is amiss."""
    playing = [bool(one.slot.player_id or one.slot.lent_to_id) for one in party if not one.slot.resting]
    return playing.count(False) if any(playing) else 0


def _master_home(request: HttpRequest, master: Member) -> HttpResponse:
    campaign = master.campaign
    road = Road(campaign)
    planned, party = next(iter(road.open), None), roster(campaign)
    return page(
        request,
        master,
        "home/master",
        party=party,
        unplayed=_unplayed(party),
        proposals=proposed(Proposal.objects.filter(member__campaign=campaign, declined=False)),
        full=is_full(campaign),
        retired=campaign.slots.filter(retired=True).select_related("character"),
        track=track(campaign),
        stages=campaign.stages.done().reverse(),
        planned=planned,
        also_open=[(one, one.mission.story.teaser) for one in road.open[1:]],
        locked=road.locked,
        next_fit=planned and partial(fit_of, planned),
        has_missions=bool(road.legs),
        number=next_number(campaign),
        codes=codes(request, campaign),
        unsaved=without_backup(campaign),
        **overview(master, road),
        **_finale(master),
    )


def _with_no_master(request: HttpRequest, player: Member, road: Road) -> dict[str, object]:
    campaign = player.campaign
    anybody: dict[str, object] = {
        "to_play": [(planned, planned.mission.story.teaser) for planned in road.open],
        "number": next_number(campaign),
    }
    if not player.is_organiser:
        return anybody
    proposals = Proposal.objects.filter(member__campaign=campaign, declined=False)
    return anybody | {
        "codes": codes(request, campaign),
        "to_review": proposed(proposals),
        "full": is_full(campaign),
        "unsaved": without_backup(campaign),
    }


def _player_home(request: HttpRequest, player: Member) -> HttpResponse:
    party, road = roster(player.campaign), Road(player.campaign)
    return page(
        request,
        player,
        "home/player",
        mine=[entry for entry in party if entry.slot.is_run_by(player)],
        others=[entry for entry in party if not entry.slot.is_run_by(player)],
        proposals=proposed(Proposal.objects.filter(member=player)),
        track=track(player.campaign),
        latest=player.campaign.stages.done().last(),
        **overview(player, road),
        **(_with_no_master(request, player, road) if player.campaign.masterless else {}),
        **_finale(player),
    )


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    form = SettingsForm(posted(request), master)
    if master.campaign.finished:
        form.keep_all_but_the_name()
    if form.is_valid():
        with at_field(form):
            name, revision = form.cleaned_data["name"], form.cleaned_data["revision"]
            services.configure(master.campaign, name, form.house_rules(), form.tables(), revision)
            messages.success(request, _("The house rules are saved."))
            for planned, fit in fits(
                master.campaign, to_play(master.campaign) if master.is_master else []
            ).items():
                if fit.unwinnable:
                    messages.warning(request, f"{planned}: {fit.unwinnable}")
            return redirect(master.campaign)
    samples = modules.offered(master.campaign) if master.is_master else []
    return page(request, master, "settings/settings", form=form, samples=samples)


@require_POST
def add_sample(request: HttpRequest, pk: int) -> HttpResponse:
    master = master_of(request, pk)
    with showing_refusals(request):
        planned = modules.add(master, request.POST.get("sample", ""))
        messages.success(request, _("“%(name)s” is among the campaign’s missions.") % {"name": planned})
        return redirect("campaign:missions", pk)
    return redirect("campaign:settings", pk)
