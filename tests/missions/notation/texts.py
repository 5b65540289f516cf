import re
from html import unescape

from django.utils.html import strip_tags

GUARDS = """Guardie del porto x5   6" 3/4 🩸2 🗡️4+ 🎯3+ 🛡️4+   fanteria
Carabina 24" A2 💥1 +1 AP, rapid fire 1
1x Lanciarazzi 36" F9 💥D6 +2 AP"""

BRUTE = 'Bruto 6" 5/5 🩸4 🗡️3+ 🎯4+ 🛡️4+'

SEVEN = f"""{GUARDS}

{BRUTE}
Ascia A3 💥2 +1 AP

Mastini x3 10" 4/3 1 4+ - 6+ bestia
Morso A2 💥1

Cantore 6" 3/4 🩸10 🗡️4+ 🎯3+ 🛡️5+/4++ 5+++ psionico
Urlo 18" A D6 💥1, torrent
Coro: chi lo ascolta non ripiega.

Draga 8" 8/9 🩸12 🗡️4+ 🎯4+ 🛡️3+ veicolo, spara con tutto
4x Ripetitore 18" A2 F5 💥1
Benna A3 💥3 +2 AP

Vedetta 7" 3/3 🩸3 🗡️5+ 🎯2+ 🛡️5+
Fucile lungo 36" F5 💥2 +1 AP, heavy

Serventi x2 4" 3/3 🩸2 🗡️5+ 🎯4+ 🛡️5+
1x Mortaio - vicino 12" 💥2
Mortaio - lontano 48" 💥1"""
SEVEN_NAMES = ["Guardie del porto", "Bruto", "Mastini", "Cantore", "Draga", "Vedetta", "Serventi"]


def example_in(page):
    return unescape(strip_tags(re.search('<pre id="example".*?</pre>', page, re.DOTALL)[0]))
