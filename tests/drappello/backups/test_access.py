"""What a restore leaves as it is: accounts, passwords, tokens, links and seats."""

import shutil

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from accounts import invitations, passwords, tokens
from accounts.deletion import delete_account
from accounts.models import User
from accounts.services import create_account, create_guest, register
from campaign.home import sequels
from campaign.models import Campaign, Member
from campaign.people import members, passes
from campaign.people.seat_recovery import return_seats
from drappello import sqlite
from drappello.backups import restoring
from drappello.backups.folder import Occasion
from drappello.backups.making import back_up
from engine.data.commands import ServerRoll
from skirmish import people
from skirmish.services import create
from tests.campaign.world import PASSWORD, signed_in
from tests.skirmish.table import choices


def restore(backup):
    with restoring.staged(backup) as copy:
        return restoring.swap_in(copy)


def fresh(row):
    return type(row)._base_manager.get(pk=row.pk)


def test_what_was_revoked_stays_revoked_and_what_replaced_it_works(world):
    marta, ugo = world.master.user, create_account("Ugo", PASSWORD, is_staff=True)
    leaked, invitation = tokens.issue(marta, "old"), invitations.invite("Olga")
    reset, pass_ = passwords.start_reset(ugo).split("/")[-2], passes.issue(world.campaign)
    ended = signed_in(marta)
    links = world.fresh()
    backup = back_up(Occasion.MANUAL)

    Session.objects.filter(pk=ended.session.session_key).delete()
    tokens.revoke(marta.tokens.get())
    new = tokens.issue(marta, "old")
    invitations.revoke(invitation.pk)
    passwords.cancel_reset(ugo)
    passes.revoke(pass_)
    members.replace_invitation(world.campaign)
    members.replace_screen(world.campaign)
    passwords.change(marta, "another long password")
    User.objects.filter(pk=ugo.pk).update(is_active=False, is_staff=False)
    Campaign.objects.update(name="Later")
    stays, now = signed_in(fresh(marta)), world.fresh()
    restore(backup)

    after = world.fresh()
    assert after.name == links.name
    assert (after.invitation, after.code, after.screen) == (now.invitation, now.code, now.screen)
    assert (tokens.bearer_of(leaked), tokens.bearer_of(new)) == (None, marta)
    assert fresh(marta).check_password("another long password")
    assert (fresh(ugo).is_active, fresh(ugo).is_staff) == (False, False)
    assert [*invitations.open_invitations(), *passes.open_passes()] == []
    User.objects.filter(pk=ugo.pk).update(is_active=True)
    assert passwords.user_to_reset(reset) is None
    assert not Session.objects.filter(pk=ended.session.session_key).exists()
    assert stays.get(world.url("campaign")).status_code == 200


def test_seats_stay_as_they_are_even_when_the_restore_is_taken_back(world):
    world.start()
    battle = f"/battles/{world.stage.battle_id}/"
    lost_phone, bruno = world.client(world.anna), world.client(world.bruno)
    assert [phone.get(battle).status_code for phone in (lost_phone, bruno)] == [200, 200]
    backup = back_up(Occasion.MANUAL)

    members.remove(world.bruno)
    return_seats(world.anna.user, anna := create_guest("Anna"), world.master.user)
    carla = register("Carla", PASSWORD, members.join(world.campaign, "Carla").user)
    members.admit(Member.objects.get(user=carla), world.master.user)
    phones = [lost_phone, bruno, signed_in(anna), signed_in(carla)]
    world.play(ServerRoll())

    for _there_and_back in range(2):
        backup = restore(backup)
        assert [phone.get(battle).status_code for phone in phones] == [302, 404, 200, 200]
        assert (world.slot(1).player.user, world.slot(2).player, world.fresh().admits_each) == (
            anna,
            None,
            True,
        )
        assert User.objects.filter(name="Anna").count() == 1


def test_a_skirmish_keeps_its_people_and_its_link(world):
    skirmish = create(world.master.user, choices(), seed=1)
    removed = people.join(skirmish, "Dino")
    backup = back_up(Occasion.MANUAL)
    people.remove(skirmish, skirmish.players.get(user=removed).pk)
    people.join(skirmish, "Elsa")
    link = fresh(skirmish).invitation
    restore(backup)
    assert ([str(one) for one in skirmish.players.all()], fresh(skirmish).invitation) == (
        ["Marta", "Elsa"],
        link,
    )


def test_a_deleted_account_comes_back_with_its_campaign_beside_a_namesake(world):
    marta, keeper = fresh(world.master.user), create_account("Olga", PASSWORD, is_staff=True)
    backup = back_up(Occasion.MANUAL)
    delete_account(marta, keeper)
    namesake = create_account("Marta", "another long password")
    restore(backup)
    assert (fresh(marta).name, fresh(namesake).name) == ("Marta (2)", "Marta")
    assert world.fresh().owner == marta
    assert [member.user for member in world.campaign.members.masters()] == [marta]


def test_somebody_who_was_deleted_comes_back_signed_out_and_to_no_table(world):
    ugo = create_account("Ugo", PASSWORD)
    passes.become_master(passes.issue(world.campaign), ugo)
    token, browsers = tokens.issue(ugo, "his"), [signed_in(ugo), world.client(world.bruno)]
    assert [browser.get(world.url("campaign")).status_code for browser in browsers] == [200, 200]
    backup = back_up(Occasion.MANUAL)
    for user in (ugo, world.bruno.user):
        delete_account(user, world.master.user)
    restore(backup)
    assert [browser.get(world.url("campaign")).status_code for browser in browsers] == [302, 302]
    assert (tokens.bearer_of(token), signed_in(fresh(ugo)).get(world.url("campaign")).status_code) == (
        None,
        404,
    )


def test_a_sequel_that_comes_back_has_no_link_or_seat_that_was_revoked_meanwhile(world):
    Campaign.objects.update(finished=True)
    backup = back_up(Occasion.MANUAL)
    sequel, _busy = sequels.begin(fresh(world.master))
    with_the_sequel = restore(backup)
    members.replace_invitation(world.campaign)
    members.remove(world.bruno)
    new = world.fresh().invitation
    restore(with_the_sequel)
    assert (fresh(sequel).invitation, fresh(sequel).screen) == (new, sequel.screen)
    assert [str(member) for member in sequel.members.all()] == ["Marta", "Anna"]


def test_links_that_a_sequel_took_come_back_and_go_again(world):
    Campaign.objects.update(finished=True)
    printed = world.fresh().invitation
    backup = back_up(Occasion.MANUAL)
    sequels.begin(fresh(world.master))
    before_the_restore = restore(backup)
    assert world.fresh().invitation == printed
    restore(before_the_restore)
    assert Campaign.objects.get(invitation=printed).prequel == world.campaign


def test_a_backup_that_was_played_on_elsewhere_has_the_later_word(world, live, tmp_path):
    left_behind = shutil.copy(back_up(Occasion.MANUAL), tmp_path / "old laptop")
    passwords.change(world.master.user, "another long password")
    world.start()
    later = back_up(Occasion.MANUAL)
    connection.close()
    sqlite.copy(left_behind, live)
    with restoring.staged(later) as copy:
        assert not restoring.preview(copy).keeps_access
    restore(later)
    assert fresh(world.master.user).check_password("another long password")


def test_nobody_gets_the_seat_of_another_who_had_their_id_on_another_computer(world, live, tmp_path):
    left_behind = shutil.copy(back_up(Occasion.MANUAL), tmp_path / "old laptop")
    carla = members.join(world.campaign, "Carla").user
    elsewhere = back_up(Occasion.MANUAL)
    connection.close()
    sqlite.copy(left_behind, live)
    stranger = create_account("Ugo", PASSWORD)
    browser = signed_in(stranger)
    restore(elsewhere)
    assert (stranger.pk, fresh(carla).name) == (carla.pk, "Carla")
    assert browser.get(world.url("campaign")).status_code == 302


@pytest.mark.slow
def test_the_page_counts_none_of_it_as_lost(world, backup):
    passwords.change(marta := fresh(world.master.user), "another long password")
    members.remove(world.bruno)
    members.replace_invitation(world.campaign)
    page = signed_in(marta).get(f"/backups/{backup.name}/restore/").text
    assert "Nothing here is newer" in page
    assert "stay as they are now" in page
    assert "signed out" not in page
