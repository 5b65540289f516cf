from django import template
from django.template import Context

from drappello.backups import folder, schedule

register = template.Library()


@register.inclusion_tag("backups/_status.html", takes_context=True)
def backups_status(context: Context) -> dict[str, object]:
    """For a laptop's owner: the latest backup, or why there is none."""
    if not (context["user"].is_staff and folder.is_laptop()):
        return {}
    return {"shown": True, "latest": folder.latest(), "failure": schedule.status.failure}


@register.inclusion_tag("backups/_link.html")
def backups_link() -> dict[str, object]:
    return {"failure": schedule.status.failure}
