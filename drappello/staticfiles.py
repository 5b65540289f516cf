from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from servestatic import ServeStaticASGI


def with_static_files(application: Any) -> ServeStaticASGI:
    """Serve each app's static/ folder where it lies, so that there is no collectstatic step."""
    served = ServeStaticASGI(application, allow_all_origins=False)
    # The folder added last wins, and the app listed first should.
    for app in reversed(list(apps.get_app_configs())):
        folder = Path(app.path, "static")
        if folder.is_dir():
            served.add_files(folder, prefix=settings.STATIC_URL)
    return served
