from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("company", "0003_merges"),
    ]

    operations = [
        migrations.AddField(
            model_name="company",
            name="watch_link_replaced_at",
            field=models.DateTimeField(null=True),
        ),
    ]
