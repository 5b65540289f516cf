from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import master, owned
from accounts.library_views import delete_view
from common.pages import delete, name_is_free, posted, saved, say_saved
from engine.keywords import is_among
from missions.notation.writing import copy_of_squad
from rulebook.keywords import named_by
from skirmish.briefing import member_of
from skirmish.content import bands, ready_made
from skirmish.models import MOST_FOLLOWERS, Fighter, Skirmish, Squad, lineup_of
from skirmish.squads import services
from skirmish.squads.box import SquadBox
from skirmish.squads.forms import FighterEditor, SquadForm


def _modules(request: HttpRequest) -> tuple[str, ...]:
    """Those of the last skirmish, from which the next one's set-up starts."""
    last = Skirmish.objects.filter(owner=master(request)).first()
    return last.plan.choices.house_rules.modules if last else ()


def ready_made_squad(request: HttpRequest, key: str) -> HttpResponse:
    """Shows a ready-made squad. A POST copies it."""
    owner, squad = master(request), ready_made().get(key)
    if squad is None:
        raise Http404
    if request.method == "POST":
        return redirect(services.copy_ready_made(owner, squad))
    members = zip(map(member_of, squad.lineup().sheets), (one.blurb for one in squad.recruits), strict=True)
    return render(request, "skirmish/ready_made.html", {"squad": squad, "members": list(members)})


def _warn_of_keywords(request: HttpRequest, *fighters: Fighter) -> None:
    """A skirmish has its own enemies, so those of the library do not count."""
    units = [*fighters[0].squad.lineup().sheets, *(enemy for band in bands() for enemy in band.profiles)]
    known = [keyword for unit in units for keyword in unit.keywords]
    wording = _("Nobody in this squad or among a skirmish’s enemies has the keyword “%(keyword)s”.")
    sheets = (fighter.to_engine(fighter.weapons.all()) for fighter in fighters)
    for keyword in dict.fromkeys(keyword for sheet in sheets for keyword in named_by(sheet)):
        if not is_among(keyword, known):
            messages.warning(request, wording % {"keyword": keyword})


def new_squad(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    naming = SquadForm(posted(request))
    editor = FighterEditor(posted(request), Fighter(), _modules(request), leader=True)
    if all([naming.is_valid() and name_is_free(naming, Squad(owner=owner)), editor.is_valid()]):
        squad = services.create_squad(owner, naming.cleaned_data["name"], *editor.filled())
        say_saved(request, squad)
        _warn_of_keywords(request, editor.fighter)
        return redirect(squad)
    context = {"naming": naming, "editor": editor, "back": reverse("skirmish:index")}
    return render(request, "skirmish/fighter.html", context)


def type_squad(request: HttpRequest) -> HttpResponse:
    owner, box = master(request), SquadBox(request)
    if box.wants_a_preview:
        return box.preview()
    if not box.is_valid():
        return render(request, "skirmish/type_squad.html", {"box": box, "back": reverse("skirmish:index")})
    if box.twin:
        messages.info(request, box.news)
        return redirect(box.twin)
    squad = services.create_whole_squad(owner, box.name, box.recruits())
    say_saved(request, squad)
    _warn_of_keywords(request, *squad.fighters.all())
    return redirect(squad)


@require_safe
def squad_lines(request: HttpRequest, pk: int) -> HttpResponse:
    squad = owned(request, Squad, pk)
    fighters = squad.fighters.prefetch_related("weapons")
    members = ((one.to_engine(one.weapons.all()), list(one.weapons.all())) for one in fighters)
    copy = copy_of_squad(squad.name, members, _modules(request))
    return render(
        request, "skirmish/lines.html", {"title": squad.name, "copy": copy, "back": squad.get_absolute_url()}
    )


def squad_page(request: HttpRequest, pk: int) -> HttpResponse:
    squad = owned(request, Squad, pk)
    form = SquadForm(posted(request), initial={"name": squad.name, "revision": squad.revision})
    if (
        form.is_valid()
        and name_is_free(form, squad)
        and saved(request, form, lambda: services.rename(squad, **form.cleaned_data))
    ):
        return redirect(squad)
    fighters, modules = squad.fighters.prefetch_related("weapons"), _modules(request)
    lineup = lineup_of(squad.name, [one.to_engine(one.weapons.all()) for one in fighters])
    members = [(one, member_of(sheet, modules)) for one, sheet in zip(fighters, lineup.sheets, strict=True)]
    context = {"squad": squad, "form": form, "members": members, "most": MOST_FOLLOWERS}
    return render(request, "skirmish/squad.html", context)


def _edit(request: HttpRequest, fighter: Fighter) -> HttpResponse:
    editor = FighterEditor(posted(request), fighter, _modules(request), leader=bool(fighter.class_id))
    squad = fighter.squad

    def save() -> Fighter:
        return services.save_fighter(*editor.filled(), editor.form.cleaned_data["revision"])

    if editor.is_valid() and saved(request, editor.form, save):
        _warn_of_keywords(request, editor.fighter)
        return redirect(squad)
    return render(request, "skirmish/fighter.html", {"editor": editor, "back": squad.get_absolute_url()})


def new_follower(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, Fighter(squad=owned(request, Squad, pk)))


def edit_fighter(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, owned(request, Fighter, pk))


@require_POST
def delete_follower(request: HttpRequest, pk: int) -> HttpResponse:
    fighter = owned(request, Fighter, pk)
    delete(request, fighter, services.delete_follower)
    return redirect(fighter.squad)


delete_squad = delete_view(Squad, services.delete_squad, "skirmish:index")
