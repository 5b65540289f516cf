import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from accounts import invitations, passwords


@pytest.mark.django_db(transaction=True)
def test_no_password_is_hashed_while_the_database_is_locked(monkeypatch):
    encode, locked = MD5PasswordHasher.encode, []

    def watched(*arguments):
        locked.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    user = invitations.accept(invitations.invite("Sergio").token, "Sergio", "a long password", None)
    assert passwords.reset(passwords.start_reset(user).split("/")[-2], "another password") == user
    assert locked == [False, False]
