"""What a laptop does on the signals of the apps below."""

from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.signals import deleting_account
from drappello.backups.folder import Occasion, is_laptop
from drappello.backups.making import BackupFailed, back_up


@receiver(deleting_account)
def back_up_before_a_deletion(**_signal: object) -> None:
    if is_laptop():
        try:
            back_up(Occasion.DELETION)
        except BackupFailed as error:
            message = _("Nothing was deleted, because a backup could not be made first: %(reason)s")
            raise ValidationError(message % {"reason": error}) from error
