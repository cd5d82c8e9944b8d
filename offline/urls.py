from django.urls import path

from offline import views

urlpatterns = [
    path("offline/", views.page, {"name": "choose"}, "offline"),
    path("offline/play/", views.page, {"name": "play"}, "offline-play"),
    path("service-worker.js", views.worker),
]
