from django.urls import path

from games.reviews import pages

urlpatterns = [
    path("games/<str:game_id>/review/", pages.review_page, name="review"),
    path("games/<str:game_id>/review/findings/", pages.findings, name="review-findings"),
    path("games/<str:game_id>/review/expert/", pages.expert_page, name="review-expert"),
    path("games/<str:game_id>/review/early/", pages.accept_warning, name="review-early"),
]
