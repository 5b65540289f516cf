import hashlib

from django.utils.translation import gettext as _

from campaign.changes import changing
from campaign.models import Stage
from campaign.models.stages import ACCOUNT_LENGTH
from common.refusals import Refused


def version_of(account: str) -> str:
    """A digest of a stage's account, by which a stale form is told."""
    return hashlib.sha256(account.encode()).hexdigest()[:16]


def write_account(stage: Stage, account: str, seen: str) -> None:
    """Saves the master's account of a stage.

    `seen` is the `version_of` the account that the writer began from.
    """
    account = account.replace("\r\n", "\n").strip()
    if len(account) > ACCOUNT_LENGTH or "\0" in account:
        refusal = _("An account is plain text of at most %(limit)s characters.")
        raise Refused(refusal % {"limit": ACCOUNT_LENGTH})
    with changing(stage.campaign):
        stored = Stage.objects.filter(pk=stage.pk).first()
        if stored is None:
            raise Refused(_("That stage is no longer there."))
        if stored.account != account and seen != version_of(stored.account):
            raise Refused(_("Somebody changed this account while you were writing. Yours is not saved yet."))
        stage.account = account
        stage.save(update_fields=["account"])
