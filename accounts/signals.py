from django.dispatch import Signal

# Sent with `user`, inside the transaction that creates the account.
first_account_created = Signal()

# Sent with `user`, before the transaction that deletes the account. A ValidationError stops it.
deleting_account = Signal()
