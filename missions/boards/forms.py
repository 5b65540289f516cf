import msgspec
from django import forms
from django.utils.translation import gettext as _

from missions.boards import data
from missions.boards.words import fault_of


def read_draft(text: str) -> data.Draft:
    try:
        return msgspec.json.decode(text, type=data.Draft)
    except (msgspec.DecodeError, RecursionError):
        wording = _(
            "This board cannot be read. Its sides go from %(smallest)s to %(largest)s inches, "
            "and it holds at most %(most)s pieces."
        )
        limits = {"smallest": data.SMALLEST_SIDE, "largest": data.LARGEST_SIDE, "most": data.MOST_PIECES}
        raise forms.ValidationError(wording % limits) from None


class BoardForm(forms.Form):
    revision = forms.IntegerField(min_value=0, max_value=2**31 - 2)
    board = forms.CharField()

    draft: data.Draft | None = None

    def clean_board(self) -> data.Board:
        self.draft = read_draft(self.cleaned_data["board"])
        if fault := fault_of(self.draft):
            raise forms.ValidationError(fault)
        return data.Board(self.draft.width, self.draft.depth, self.draft.pieces)

    def problems(self) -> list[str]:
        return [str(problem) for problems in self.errors.values() for problem in problems]
