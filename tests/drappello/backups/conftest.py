import os

# These copy the test database itself, which a club never does.
collect_ignore = ["test_backups.py"] if os.environ.get("DRAPPELLO_TEST_ON_POSTGRES") else []
