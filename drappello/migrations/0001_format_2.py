"""Changes no table. It records that stored JSON may be of format 2, which older releases cannot read."""

from django.db import migrations


class Migration(migrations.Migration):
    pass
