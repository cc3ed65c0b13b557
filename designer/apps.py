"""The app's registration with Django."""

import gc

from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class DesignerConfig(AppConfig):
    name = "designer"
    verbose_name = "Schedule Designer"

    def ready(self) -> None:
        from django.contrib.auth.models import User

        from designer.accounts.ending import end_access_if_deactivated
        from designer.accounts.roles import create_groups

        # With Python's own 700, collections take a fifth of the time of a page of 10,000 workflows.
        gc.set_threshold(100_000)
        post_migrate.connect(create_groups, sender=self)
        post_save.connect(end_access_if_deactivated, sender=User)
