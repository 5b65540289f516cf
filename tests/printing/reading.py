from io import BytesIO

from pypdf import PdfReader


def squeezed(text):
    """A PDF breaks lines and words where it likes, so texts are compared with no spaces."""
    return "".join(text.replace("\u200b", "").split()).casefold()


class Printed:
    def __init__(self, pdf):
        self.reader = PdfReader(BytesIO(pdf))
        self.pages = [squeezed(page.extract_text()) for page in self.reader.pages]
        for page in self.reader.pages:
            assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842), "not A4"

    def count(self, text):
        return "".join(self.pages).count(squeezed(text))

    def __contains__(self, text):
        return self.count(text) > 0

    def runs(self, page=0):
        """Each run of text, with its start in millimetres from the top left, and its size in points."""
        found = []

        def visit(text, outer, inner, _font, size):
            x = inner[4] * outer[0] + inner[5] * outer[2] + outer[4]
            y = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
            if text.strip():
                found.append((text.strip(), x * 25.4 / 72, 297 - y * 25.4 / 72, size))

        self.reader.pages[page].extract_text(visitor_text=visit)
        return found


def fetch(client, url, **headers):
    response = client.get(url, headers=headers)
    assert response["Content-Type"] == "application/pdf"
    return Printed(response.content)
