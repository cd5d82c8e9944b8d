from games.pages import play, replay

urlpatterns = [*play.urlpatterns, *replay.urlpatterns]
