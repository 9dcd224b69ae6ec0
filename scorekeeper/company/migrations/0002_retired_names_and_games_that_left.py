import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def note_games_taken_out(apps: Apps, _schema_editor: object) -> None:
    """Nothing says whether the links were replaced while these were out, so each gets a new one when it comes back."""
    former_game = apps.get_model("company", "FormerGame")
    for place in apps.get_model("company", "CompanyGame").objects.filter(taken_out=True):
        former_game.objects.create(company_id=place.company_id, game_id=place.game_id, has_old_link=True)


class Migration(migrations.Migration):
    dependencies = [
        ("company", "0001_initial"),
        ("scorekeeper", "0006_absent_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="name",
            name="retired",
            field=models.BooleanField(db_default=False, default=False, help_text="A guest now, who keeps his aliases."),
        ),
        migrations.CreateModel(
            name="ErasedGame",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("record_id", models.CharField(max_length=100)),
                ("started_at", models.DateTimeField()),
                ("erased_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("settled", models.JSONField(help_text="As in `CompanyGame`.")),
                ("corrections", models.JSONField(default=list, help_text="Each with `before`, `after` and `made_at`.")),
                (
                    "money_kept",
                    models.BooleanField(default=False, help_text="A keeper has made opening balances of its money."),
                ),
                (
                    "company",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="erased_games", to="company.company"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FormerGame",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "has_old_link",
                    models.BooleanField(default=False, help_text="The company's games got new links while it was out."),
                ),
                (
                    "company",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_games", to="company.company"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scorekeeper.game"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("company", "game"), name="one_row_for_a_former_game")],
            },
        ),
        migrations.RunPython(note_games_taken_out, migrations.RunPython.noop),
    ]
