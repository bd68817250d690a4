"""A game that uses nothing new is answered, byte for byte, as release 1.0 answered it."""

import json

import pytest

from tests.support.games import DATA, new_address

RECORDED = json.loads((DATA / "served-by-1.0" / "sync.json").read_bytes())


@pytest.mark.parametrize("game", RECORDED, ids=range(len(RECORDED)))
def test_its_sync_answers_and_its_file(visitor, game):
    client, address = visitor.client, new_address()
    answers = [client.post(f"{address}/changes", json={"changes": [c]}) for c in game["changes"]]
    assert [answer.status_code for answer in answers] == game["statuses"]
    assert answers[-1].text == game["last_answer"]
    assert client.get(f"{address}/changes").text == game["poll"]
    assert client.get(f"{address}/export.json").text == game["file"]
