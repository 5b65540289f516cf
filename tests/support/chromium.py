import shutil

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    # One made-up name leads to loopback, and nothing leads anywhere else.
    "--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
