from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from players.names import MAX_NAME_LENGTH, NAME_TAKEN, look_key, name_key


class PlayerManager(BaseUserManager["Player"]):
    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=name, **fields)
        player.set_password(password)
        player.save(using=self._db)
        return player

    def create_superuser(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        if self.named_like(name).exists():
            raise ValidationError(NAME_TAKEN)
        return self.create_user(name, password, is_staff=True, is_superuser=True, **fields)

    def get_by_natural_key(self, username: str | None) -> "Player":
        """A name that a moderator took away still signs its player in, until another has it."""
        key = name_key(username or "")
        removed = FormerName.objects.filter(name_key=key, was_removed=True).order_by("-until")
        return self.filter(name_key=key).first() or self.get(pk=removed.values("player")[:1])

    def named_like(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(Q(name_key=name_key(name)) | Q(look_key=look_key(name)))


class Player(AbstractBaseUser, PermissionsMixin):
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True, editable=False)
    look_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    is_guest = models.BooleanField("guest", default=False)
    is_bot = models.BooleanField("bot", default=False)
    is_rival = models.BooleanField(
        "computer rival", default=False, editable=False, help_text="A bot that hosts can seat."
    )
    is_staff = models.BooleanField("staff", default=False, help_text="May open the admin.")
    is_moderator = models.BooleanField(
        "moderator",
        default=False,
        help_text="May settle the queue, rule on clears, rename and ban. Opens the admin too.",
    )
    name_locked = models.BooleanField(
        default=False, help_text="They cannot change it. Renaming a player here locks it."
    )
    is_active = models.BooleanField("active", default=True, help_text="Neither banned nor deleted.")
    date_joined = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"
    EMAIL_FIELD = "email"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.look_key = name_key(self.name), look_key(self.name)
        if "name" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*fields, "name_key", "look_key"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"

    @property
    def shown_name(self) -> str:
        """The name within a sentence: a deleted player's is in the reader's language."""
        return (
            _("Deleted player %(number)s") % {"number": self.pk} if self.deleted_at else self.name
        )

    @property
    def is_banned(self) -> bool:
        return not self.is_active and self.deleted_at is None

    @property
    def runs_the_site(self) -> bool:
        return self.is_staff or self.is_moderator or self.is_superuser

    @property
    def has_new_password(self) -> bool:
        """Until the save that stores it is over. A guest's first, and a new hash, do not count."""
        return self._password is not None  # type: ignore[attr-defined]


class FormerName(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(db_index=True)
    until = models.DateTimeField(default=timezone.now)
    was_removed = models.BooleanField(help_text="By a moderator, and not by its player.")


class ListedWord(models.Model):
    class Use(models.TextChoices):
        BLOCK = "block", "refuse it as a word or a phrase"
        BLOCK_ANYWHERE = "anywhere", "refuse it within other words too"
        BLOCK_NAME = "name", "refuse it only as a whole name"
        ALLOW = "allow", "allow it, though the built-in list would not"

    word = models.CharField(
        max_length=60, unique=True, help_text="Case, spaces and look-alikes make no difference."
    )
    use = models.CharField(max_length=16, choices=Use, default=Use.BLOCK)

    class Meta:
        verbose_name = "blocklist word"

    def __str__(self) -> str:
        return self.word


class Follow(models.Model):
    follower = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followers")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["follower", "followed"], name="one_follow_a_pair"),
            models.CheckConstraint(
                condition=~Q(follower=F("followed")), name="nobody_follows_themselves"
            ),
        ]


class Device(models.Model):
    """Finds a player's sessions, which Django keeps by their keys alone."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")


class SignInCode(models.Model):
    """Makes the browser that gives it this player too."""

    class Kind(models.TextChoices):
        TRANSFER = "transfer"
        RECOVERY = "recovery"
        ADMIN_LINK = "admin_link"

    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_in_codes")
    kind = models.CharField(max_length=16, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "kind"],
                condition=~Q(kind="transfer"),
                name="one_long_code_a_kind",
            )
        ]
