from django.urls import path

from clubs.pages import entrance, members, table

urlpatterns = [
    path("clubs/", entrance.own_clubs, name="clubs"),
    path("clubs/join/<slug:invite>/", entrance.invitation, name="club-invitation"),
    path("clubs/<slug:club_id>/", table.club_table, name="club"),
    path("clubs/<slug:club_id>/table/<slug:club_period>/", table.club_table, name="club-table"),
    path("clubs/<slug:club_id>/champions/", table.champions, name="club-champions"),
    path("clubs/<slug:club_id>/members/", members.members, name="club-members"),
]
