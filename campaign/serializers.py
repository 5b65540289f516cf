from typing import Any

from rest_framework import serializers


class CampaignSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(["master", "player"])
    finished = serializers.BooleanField()
    points = serializers.IntegerField()
    chapter = serializers.IntegerField()
    battle = serializers.IntegerField(allow_null=True, help_text="The id of the open stage's battle.")


class SheetSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Its unit's key in the campaign's battles.")
    number = serializers.IntegerField()
    name = serializers.CharField()
    class_id = serializers.CharField()
    player = serializers.CharField(allow_null=True)
    resting = serializers.BooleanField()
    retired = serializers.BooleanField()
    base = serializers.JSONField(help_text="The sheet as written, with what it has earned as `rules`.")
    current = serializers.JSONField(help_text="Each value, with its base and the modifiers that lead to it.")
    history = serializers.ListField(child=serializers.CharField())
