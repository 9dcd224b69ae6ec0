"""Gives every stored entry its marks and its time, and takes the two other meanings out of `start_key`."""

from collections import defaultdict
from datetime import timedelta

import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery

from scorekeeper.copies.marks import Marks, mark_of


def mark_changed_things(apps: Apps, _editor: object) -> None:
    revisions = apps.get_model("scorekeeper", "Revision").objects
    changed = revisions.filter(replaces__isnull=False).values_list("game", flat=True)
    for game in sorted(set(changed)):
        states = defaultdict(list)
        for revision in revisions.filter(game=game).select_related("place").order_by("number"):
            states[revision.place_id].append(revision)
        for first, *later in states.values():
            marks = Marks((mark_of(first.place.uid if first.place else first.stamp),))
            for revision in later:
                marks = marks.changed(mark_of(revision.stamp))
            if later:
                revisions.filter(pk=later[-1].pk).update(known_as=str(marks))


def note_times(apps: Apps, _editor: object) -> None:
    """An imported game's entries were stored together with its set-up, and nobody knows when they were played."""
    places, revisions = (apps.get_model("scorekeeper", name).objects for name in ("Place", "Revision"))
    first = revisions.filter(place=OuterRef("pk")).order_by("number").values("made_at")[:1]
    places.update(written_at=Subquery(first))
    for game, stored_at in revisions.filter(place=None, replaces=None).values_list("game", "made_at"):
        places.filter(game=game, written_at__lte=stored_at + timedelta(seconds=1)).update(written_at=None)


def split_start_key(apps: Apps, _editor: object) -> None:
    games = apps.get_model("scorekeeper", "Game").objects
    for game in games.filter(start_key__startswith="copy:"):
        games.filter(pk=game.pk).update(copy_mark=game.start_key.removeprefix("copy:"))
    for game in games.exclude(rematch=None).select_related("rematch"):
        if game.rematch and game.rematch.start_key == f"rematch of {game.pk}":
            games.filter(pk=game.pk).update(rematch_keep_token=game.rematch.keep_token)


class Migration(migrations.Migration):
    dependencies = [
        ("scorekeeper", "0006_absent_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="copy_mark",
            field=models.CharField(
                db_default="",
                default="",
                help_text="On a phone: what a copy of a server's game came from.",
                max_length=64,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="handed_over_at",
            field=models.DateTimeField(help_text="Until it comes back, or is played on here.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="hidden_changes",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="How often that was switched; of two copies, the higher count is the later.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="rematch_keep_token",
            field=models.CharField(
                db_default="",
                default="",
                help_text="As it was at the start; a replaced link is not handed on.",
                max_length=32,
            ),
        ),
        migrations.AddField(
            model_name="houserules",
            name="last_sent",
            field=models.JSONField(
                help_text="Its rules and marks when it last met or left for another copy.", null=True
            ),
        ),
        migrations.AddField(
            model_name="place",
            name="written_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="At the table; a file may not say.", null=True
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="known_as",
            field=models.TextField(
                db_default="", default="", help_text="Its `marks`, unless they are a first state's."
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="together",
            field=models.BooleanField(
                db_default=False, default=False, help_text="One Undo takes it and the one below."
            ),
        ),
        migrations.AlterField(
            model_name="revision",
            name="action",
            field=models.CharField(
                choices=[
                    ("add", "Add"),
                    ("edit", "Edit"),
                    ("delete", "Delete"),
                    ("restore", "Restore"),
                    ("undo", "Undo"),
                    ("redo", "Redo"),
                    ("merge", "Merge"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(mark_changed_things, migrations.RunPython.noop),
        migrations.RunPython(note_times, migrations.RunPython.noop),
        migrations.RunPython(split_start_key, migrations.RunPython.noop),
    ]
