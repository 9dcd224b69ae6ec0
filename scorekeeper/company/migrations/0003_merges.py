"""What a company last sent to another copy, and what other copies have changed in it."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("company", "0002_retired_names_and_games_that_left"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastSent",
            fields=[
                (
                    "company",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="company.company",
                    ),
                ),
                ("things", models.JSONField(help_text="By key: the fingerprint of its value, and its marks.")),
            ],
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("changes", models.JSONField(help_text="By a thing's key: its value before and after.")),
                (
                    "games",
                    models.JSONField(help_text="Each changed game's pk, with the revision that takes the change back."),
                ),
                ("undone", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "company",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="merges", to="company.company"
                    ),
                ),
            ],
        ),
    ]
