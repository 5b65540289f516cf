import csv
import io

from pypdf import PdfReader

from campaign.history.exports import download


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


def exported(member, name):
    """The file as text. For a PDF, the text on its pages."""
    member.campaign.refresh_from_db()
    content = download(member, name).content
    if name == "pdf":
        return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return content.decode()
