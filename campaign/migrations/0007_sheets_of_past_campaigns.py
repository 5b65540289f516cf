from django.db import migrations


class Migration(migrations.Migration):
    """Migration 0010 does the work, since it needs the names that 0009 gives."""

    dependencies = [("campaign", "0006_boards_and_rules_of_stages"), ("battles", "0002_entry_format")]
