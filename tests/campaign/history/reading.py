import csv
import io
import subprocess

from campaign.history.exports import download


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


def exported(member, name):
    """The file as text. For a PDF, the text on its pages."""
    member.campaign.refresh_from_db()
    content = download(member, name).content
    if name == "pdf":
        content = subprocess.run(
            ["pdftotext", "-", "-"], input=content, capture_output=True, check=True
        ).stdout
    return content.decode()
