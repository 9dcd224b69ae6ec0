from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scorekeeper", "0007_marks_and_times")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="day",
            field=models.DateField(
                help_text="The date that somebody gave it. Without one, it is that of its start.", null=True
            ),
        ),
    ]
