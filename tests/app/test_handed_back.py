"""What a phone with a server takes for one of its own games coming back."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.storage import homes
from tests.records import all_pass, record


def test_only_a_single_game_that_lives_on_the_phone_stays_from_the_server(client, start, settings):
    own, copied = start(all_pass(2, 3, 5)), start()
    own_file, copied_file = (client.get(f"{game.keep_url}record.json").json() for game in (own, copied))
    homes.mark_as_copy(copied, "1")
    settings.ROOT_URLCONF = "scorekeeper.phone.inside.urls"

    def is_own(content):
        file = SimpleUploadedFile("game.json", json.dumps(content).encode())
        return client.post("/phone/own-game/", {"file": file}).json()["own"]

    assert is_own(own_file)
    assert not any(map(is_own, [copied_file, record(), [own_file, record()], "no game"]))
