from django.dispatch import Signal

# Sent with `user`, inside the transaction that creates the account.
first_account_created = Signal()
