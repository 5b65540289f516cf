from django.urls import URLPattern, URLResolver, include, path

from campaign.aftermath import views as aftermath
from campaign.history import export_views as exports
from campaign.history import views as history
from campaign.home import views as home
from campaign.masterless import views as masterless
from campaign.party import catalogue, notation, sources
from campaign.party import personal_views as personal
from campaign.party import proposal_views as proposals
from campaign.party import views as party
from campaign.people import join_views, screen
from campaign.people import views as people
from campaign.people.phones_help import phones_help
from campaign.prizes import views as prizes
from campaign.recaps import views as recaps
from campaign.stages import views as stages

of_a_character = [
    path("", party.character, name="character"),
    path("lines/", notation.character_lines, name="character_lines"),
    path("career/", history.career, name="career"),
    path("portrait/", party.portrait, name="portrait"),
    path("portrait/frame/", personal.portrait, name="frame_portrait"),
    path("portrait/whole/", personal.whole_picture, name="whole_picture"),
    path("story/", personal.story, name="story"),
    path("note/", personal.note, name="award_note"),
    path("edit/", party.edit, name="edit_character"),
    path("retire/", party.retire, name="retire"),
    path("take-out/", party.take_out, name="take_out"),
    path("hand-over/", party.hand_over, name="hand_over"),
    path("remove-scar/", party.remove_scar, name="remove_scar"),
    path("take/", people.take, name="take"),
    path("give-up/", people.give_up, name="give_up"),
    path("seat/", people.seat, name="seat"),
    path("send-in/", stages.send_in, name="send_in"),
]

of_a_stage = [
    path("", aftermath.stage, name="stage"),
    path("log/", history.whole_log, name="stage_log"),
    path("account/", history.account, name="account"),
    path("leave-battle/", aftermath.leave_battle, name="leave_battle"),
    path("return-to-battle/", aftermath.return_to_battle, name="return_to_battle"),
    path("correct/", aftermath.correct, name="correct"),
    path("settle/<int:character>/", aftermath.settle, name="settle"),
    path("reword/<int:character>/", aftermath.reword, name="reword"),
    path("rewards/", prizes.settle, name="settle_prize"),
    path("rewards/new/", prizes.add, name="add_prize"),
    path("tell/", aftermath.tell, name="tell"),
    path("recap/", recaps.recap, name="recap"),
    path("recap/<slug:name>/", recaps.file, name="keepsake"),
    path("roll/", aftermath.roll_all, name="roll_all"),
    path("confirm/", aftermath.confirm, name="confirm"),
    path("take-back/", aftermath.take_back, name="take_back"),
    path("discard/", stages.discard, name="discard"),
]

of_people = [
    path("", people.people, name="people"),
    path("admit/", people.admit, name="admit"),
    path("stop-waiting/", people.stop_waiting, name="stop_waiting"),
    path("remove/", people.remove, name="remove"),
    path("admission/", people.admission, name="admission"),
    path("new-invitation/", people.replace_invitation, name="replace_invitation"),
    path("new-screen/", people.replace_screen, name="replace_screen"),
    path("new-link/", people.issue_pass, name="issue_pass"),
    path("revoke-link/", people.revoke_pass, name="revoke_pass"),
]

of_a_campaign: list[URLPattern | URLResolver] = [
    path("", home.campaign, name="campaign"),
    path("house-rules/", home.settings, name="settings"),
    path("house-rules/sample/", home.add_sample, name="add_sample"),
    path("take-over/", masterless.take_over, name="take_over"),
    path("no-master/", masterless.go_without, name="go_without_a_master"),
    path("party/new/", party.new, name="new_character"),
    path("party/type/", notation.type_characters, name="type_characters"),
    path("party/lines/", notation.party_lines, name="party_lines"),
    path("party/propose/type/", notation.type_proposal, name="type_proposal"),
    path("party/templates/", sources.class_templates, name="templates"),
    path("party/characters/", sources.characters, name="characters"),
    path("party/import/", sources.import_characters, name="import_characters"),
    path("party/catalogue/", catalogue.catalogue, name="catalogue"),
    path("party/catalogue/<int:entry>/", catalogue.datasheet, name="datasheet"),
    path("party/propose/", proposals.propose, name="propose"),
    path("party/proposals/<int:proposal>/portrait/", proposals.portrait, name="proposal_portrait"),
    path("party/withdraw/", proposals.withdraw, name="withdraw"),
    path("party/approve/", proposals.approve, name="approve"),
    path("party/decline/", proposals.decline, name="decline"),
    path("party/bring/", party.bring, name="bring"),
    path("party/<int:number>/", include(of_a_character)),
    path("missions/", stages.missions, name="missions"),
    path("missions/new/", stages.edit_mission, name="new_mission"),
    path("missions/<int:planned>/", stages.edit_mission, name="edit_mission"),
    path("missions/add/", stages.add_mission, name="add_mission"),
    path("missions/arrange/", stages.arrange, name="arrange"),
    path("stages/start/", stages.start, name="start"),
    path("stages/<int:number>/", include(of_a_stage)),
    path("finish/", stages.finish, name="finish"),
    path("sequel/", home.begin_sequel, name="sequel"),
    path("people/", include(of_people)),
    path("history/", history.history, name="history"),
    path("export/<slug:name>/", exports.export, name="export"),
    path("export/<slug:name>/progress/", exports.progress, name="export_progress"),
    path("export/<slug:name>/file/", exports.file, name="export_file"),
]

app_name = "campaign"
urlpatterns = [
    path("campaigns/", home.campaigns, name="list"),
    path("campaigns/starter/", home.starter, name="starter"),
    path("campaigns/<int:pk>/", include(of_a_campaign)),
    path("join/", join_views.by_code, name="join"),
    path("join/<slug:token>/", join_views.invitation, name="invitation"),
    path("link/<slug:token>/", join_views.use_pass, name="pass"),
    path("screen/<slug:token>/", screen.screen, name="screen"),
    path("screen/<slug:token>/portrait/<int:number>/", screen.portrait, name="screen_portrait"),
    path("help/phones/", phones_help, name="help"),
    path("", include("campaign.printing.urls")),
    path("", include("campaign.archive.urls")),
    path("", include("campaign.forecasts.urls")),
    path("", include("campaign.home.urls")),
    path("", include("campaign.story.urls")),
]
