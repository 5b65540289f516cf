"""A real Drappello on loopback, in either mode, and bots that play on it over HTTP.

    with installed("club", web_processes=2) as site:
        master = Client.first_account(site.url, site.setup_path())
        Table(master, Random(1), players=6).play_stage()

It runs on Linux, and knows the product only by its commands, its pages and its API.
"""

from benchmarks.rig.client import Client
from benchmarks.rig.site import MODES, Site, installed
from benchmarks.rig.table import Table

__all__ = ["MODES", "Client", "Site", "Table", "installed"]
