from django.apps import AppConfig

from accounts.signals import first_account_created


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from accounts import deletion, veils
        from accounts.access import share
        from battles import hosts, live
        from battles.first_fight import calls
        from campaign import feeds
        from campaign.history import background
        from campaign.home.modules import mastered_by, played_by
        from campaign.home.services import adopt
        from campaign.masterless.veils import veils_for
        from campaign.people import account_deletion, sharing
        from campaign.people.calls import to_choose_a_character
        from campaign.people.seats import campaigns_of_characters
        from campaign.stages.host import host
        from campaign.story.pictures import pictures_in
        from characters import own
        from missions.pictures import uses
        from rulebook import in_play
        from rulebook.extras import library

        hosts.register(host)
        calls.register(to_choose_a_character)
        library.register(mastered_by)
        in_play.register(played_by)
        live.feed("campaign", revisions=feeds.campaign_revisions, allowed=feeds.is_member)
        live.feed("waiting", revisions=feeds.roles, allowed=feeds.is_own_membership)
        live.feed("exports", revisions=background.revisions, allowed=feeds.is_own_membership)
        live.feed("screen", revisions=feeds.screen_revisions, allowed=feeds.is_screen)
        first_account_created.connect(adopt)
        deletion.register(
            deletion.Handler(account_deletion.outcomes, account_deletion.hand_over, account_deletion.prepare)
        )
        share(sharing.shared_with)
        own.register(campaigns_of_characters)
        veils.register(veils_for)
        uses.register(pictures_in)
