"""The shared screen. Its token is its only key, and it shows only what everybody may see."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.hosts import Host
from battles.screens import shared
from campaign.aftermath.finale import veterans
from campaign.aftermath.telling import telling
from campaign.feeds import screen_revisions
from campaign.models import Campaign, Stage
from campaign.models.party import unit_key
from campaign.party.roster import portrait_on_screen, portrait_response, roster
from campaign.people.links import Codes, codes
from campaign.stages.points import track
from campaign.story.addresses import for_the_screen
from campaign.story.overview import in_the_spotlight
from campaign.story.road import Road
from common.regions import Live, Region, live_page

# The evening ends on the summary, and the next one opens on the party.
SUMMARY_HELD = timedelta(minutes=30)


def _just_confirmed(stage: Stage) -> bool:
    return stage.job is not None and timezone.now() - stage.job.created_at < SUMMARY_HELD


def _host(campaign: Campaign, stage: Stage, invitation: Codes) -> Host:
    tags = campaign.slots.values_list("number", "character__portrait_tag")
    return Host(
        title=str(stage),
        briefing=stage.briefing,
        board=stage.board,
        handouts=stage.handouts,
        handout_pictures=stage.handout_pictures,
        unit_pictures=stage.unit_pictures,
        picture_at=for_the_screen(campaign.screen),
        portraits={unit_key(n): portrait_on_screen(campaign.screen, n, tag) for n, tag in tags},
        panel=lambda _units: Region("corner", "campaign/people/_corner.html", codes=invitation),
    )


@login_not_required
@require_safe
@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    # Read first: a page that is newer than its revision is merely fetched again.
    revision = screen_revisions([token]).get(token)
    campaign = Campaign.objects.filter(screen=token).first()
    if campaign is None:
        return render(request, "campaign/people/dead_link.html", status=404)
    stage = campaign.stages.select_related("battle").last()
    live = Live(f"screen/{token}", revision)
    invitation = codes(request, campaign)
    if stage and stage.battle and stage.status == Stage.Status.FIGHTING:
        shown = shared(stage.battle, _host(campaign, stage, invitation))
        return live_page(request, "campaign/people/tv.html", shown, live, campaign=campaign)
    context: dict[str, object] = {"campaign": campaign, "live": live, "codes": invitation}
    between_stages = stage is None or stage.status == Stage.Status.DONE
    if between_stages and (leaf := in_the_spotlight(campaign, for_the_screen(token))):
        return render(request, "campaign/story/tv.html", context | {"leaf": leaf})
    context["announced"] = Road(campaign).announced if between_stages else ()
    if stage and (stage.status != Stage.Status.DONE or campaign.finished or _just_confirmed(stage)):
        party = veterans(campaign, token) if campaign.finished else None
        return render(request, "campaign/ceremony/tv.html", context | telling(stage, None) | {"party": party})
    context |= {"track": track(campaign), "party": roster(campaign, token)}
    return render(request, "campaign/people/screen.html", context)


@login_not_required
@require_safe
def portrait(request: HttpRequest, token: str, number: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, screen=token)
    return portrait_response(get_object_or_404(campaign.slots, number=number))
