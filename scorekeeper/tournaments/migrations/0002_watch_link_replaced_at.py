from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="watch_link_replaced_at",
            field=models.DateTimeField(null=True),
        ),
    ]
