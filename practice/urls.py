from django.urls import path

from practice import views

urlpatterns = [
    path("practice/", views.choose, name="practice"),
    path("how-to-play/lesson/<int:number>/", views.lesson, name="lesson"),
    path("deal/<str:variant>/<str:seed>/", views.deal_page, name="deal"),
    path("games/<str:game_id>/review/play-on/", views.play_on, name="review-play-on"),
]
