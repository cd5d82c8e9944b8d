from django.urls import path

from profiles.views import profile

urlpatterns = [path("players/<int:player_id>/", profile, name="profile")]
