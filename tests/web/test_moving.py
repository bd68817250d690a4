"""Joining tables, replacing their links, and moving one game, with JavaScript off."""

import pytest
import sqlalchemy as sa

from scorer.core.log.changes import Undo
from scorer.storage import joining
from scorer.storage.keys import new_key
from scorer.storage.moving import replace_links
from tests.support.backups import (
    FINISHED,
    ROUND,
    backup,
    backup_of,
    device,
    remove,
    restore,
    season,
    services,
    sizes,
    tables,
)
from tests.support.games import added, batch, created, file, new_address
from tests.support.visitor import Visitor


@pytest.fixture
def app(make_app, database_url):
    return make_app(database_url=database_url)


def table_of(visitor, saved):
    restore(visitor, saved)
    return next(each for each in tables(visitor) if each.name == saved["tables"][0]["name"])


def member_of(app, table):
    member = Visitor(app)
    member.get("/")
    member.get(f"{table.address}/table")
    return member


def ask(visitor, address, link=""):
    """`address` is a game's, or its table's page."""
    return visitor.submit(visitor.get(f"{address}/move"), "#move", {"link": link})


def confirm(visitor, page):
    return visitor.submit(page, "#move", {"sure": "on"})


def join(visitor, table, other):
    return confirm(visitor, ask(visitor, f"{table.address}/table", other.address))


def ids(table):
    return [game.digest.id for game in table.games]


def duels(name, *results, **label):
    games = [
        file(
            [{"caller": winner, "hands": {winner: 1, loser: 9}}, {"stop": True}],
            [winner, loser],
            id=f"{name}-duel-{place}",
            table=0,
        )
        for place, (winner, loser) in enumerate(results)
    ]
    return backup_of(*games, tables=[{"name": name, **label}])


def test_after_a_join_every_link_leads_to_one_table(app, visitor):
    friend = Visitor(app)
    kept = table_of(friend, season("Fridays", 2, month=2))
    split = table_of(visitor, season("Split", 3, playing=True))
    member = member_of(app, split)
    asked = ask(
        visitor, f"{split.address}/table", f"See https://a.example/table/{kept.address[6:]}."
    )
    assert "3 games will count there" in asked.text("#move")
    assert "anyone who could keep score can change both" in asked.text("#move")
    assert "no player in common" not in asked.text("#move")
    assert sizes(friend) == [("Fridays", 2)]

    for _ in range(2):
        done = confirm(visitor, asked)
        assert (done.path, done.text("#done")[:26]) == (
            f"{kept.address}/table",
            "The two tables are now one",
        )
    [table] = tables(visitor)
    assert tables(friend) == tables(member) == [table]
    assert [game.address for game in table.games] == [
        game.address for game in split.games + kept.games
    ]
    assert member.client.get(f"{split.watch}/table.json").json["address"] == kept.watch
    unsent = new_address()
    member.client.post(f"{unsent}/changes", json=batch(created()) | {"table": split.address})
    assert member.get(split.watch.replace("watch", "follow")).path in (
        member.watch_address(unsent),
        f"{kept.watch}/table",
    )
    assert sizes(friend) == [("Fridays", 6)]
    assert not visitor.get(f"{kept.address}/table/move").select("#move")


def test_a_join_keeps_merged_names_and_the_remaining_tables_win(visitor):
    merges = [["Bob", "Robert"], ["Al", "Alan"]]
    going = table_of(visitor, duels("A", ("Bob", "Al"), ("Robert", "Al"), merges=merges))
    kept = table_of(visitor, duels("B", ("Al", "Robert"), merges=[["Al", "Albert"]]))
    rows = join(visitor, going, kept).select("[data-wins]")
    assert [(row["data-player"], row["data-wins"], row["data-played"]) for row in rows] == [
        ("Robert", "2", "3"),
        ("Al", "1", "3"),
    ]
    assert tables(visitor)[0].merges == [("Al", "Albert"), ("Bob", "Robert")]


def test_joining_tables_with_no_player_in_common_gives_a_warning(visitor):
    ours, theirs = table_of(visitor, season("Ours", 1)), table_of(visitor, duels("B", ("X", "Y")))
    form = visitor.get(f"{ours.address}/table/move")
    assert [button["value"] for button in form.select("#mine button")] == [theirs.address]
    assert "no player in common" in ask(visitor, f"{ours.address}/table", theirs.address).text()


def test_a_game_at_both_tables_counts_once_and_no_sheet_is_lost(app, visitor):
    old = table_of(visitor, season("Fridays", 4, playing=True))
    saved, new_phone = backup(visitor), Visitor(app)
    remove(visitor, old.games[1].address, everyone=True)
    saved["games"][0]["entries"].append({"stop": True})
    saved["games"][1]["entries"].insert(0, ROUND)
    restored = table_of(new_phone, saved)
    remove(new_phone, restored.games[0].address, everyone=True)
    home = new_phone.get(old.address) and new_phone.get("/")
    assert home.select("a.primary")[0]["href"] == old.games[3].address

    asked = new_phone.get(home.select(".duplicate a")[0]["href"])
    assert [each.text[:26] for each in asked.select("#move p")][:3] == [
        "1 game is at both tables, ",
        "1 game is different there.",
        "1 game was deleted there, ",
    ]
    confirm(new_phone, asked)
    [table] = tables(visitor)
    assert [(game.digest.rounds, game.digest.over) for game in table.games] == [(1, True)] * 3
    [copy] = [game for each in tables(new_phone) if each != table for game in each.games]
    assert (copy.copy, copy.digest.rounds) == (True, 2)
    assert new_phone.get(restored.games[3].address).path == old.games[3].address
    assert not new_phone.get("/").select(".duplicate")
    assert "restored" not in restore(new_phone, saved)


def test_an_unsent_first_game_does_not_take_over_the_table_that_it_was_joined_to(app, visitor):
    kept, guest = table_of(visitor, season("Fridays", 1)), Visitor(app)
    first, second = new_address(), new_address()
    guest.client.post(f"{second}/changes", json=batch(created()) | {"table": first})
    confirm(guest, ask(guest, f"{second}/table", kept.address))
    guest.client.post(f"{first}/changes", json=batch(created()) | {"table": first})
    [table] = tables(visitor)
    assert (table.address, len(table.games)) == (kept.address, 3)
    assert guest.get(f"{first}/table/move").select("#not-owner")


def test_a_join_that_fails_changes_nothing(visitor, monkeypatch):
    ours, theirs = (table_of(visitor, season(name, 2)) for name in ("Ours", "Theirs"))
    monkeypatch.setattr(joining, "list_table", None)
    assert join(visitor, ours, theirs).status == 500
    assert sizes(visitor) == [("Ours", 2), ("Theirs", 2)]


def test_new_links_revoke_every_old_one_and_reveal_no_new_one(app, visitor):
    old = table_of(visitor, season("Fridays", 3, playing=True, merges=[["Sam", "Tom"]]))
    leaked, saved = member_of(app, old), backup(visitor)
    rematch_form, unsent = leaked.get(old.games[1].address), new_address()
    remove(visitor, old.games[0].address, everyone=True)
    asked = ask(visitor, f"{old.address}/table")
    assert confirm(visitor, asked).path == confirm(visitor, asked).path

    [new] = tables(visitor)
    assert (new.name, new.merges, ids(new)) == ("Fridays", [("Sam", "Tom")], ids(old)[1:])
    read = ""
    for game in old.games:
        watch = visitor.watch_address(game.address)
        links = [game.address.replace("game", "table"), watch.replace("watch", "follow")]
        pages = ["", "/changes", "/table", "/table.json", "/export.json"]
        for path in links + [address + page for address in (game.address, watch) for page in pages]:
            answer = leaked.client.get(path)
            assert (answer.status_code, "Ask your group" in answer.text) == (410, True), path
            read += f"{answer.headers}{answer.text}"
        assert (
            leaked.client.post(f"{game.address}/changes", json=batch(created())).status_code == 410
        )
    sent = leaked.client.post(f"{unsent}/changes", json=batch(created()) | {"table": old.address})
    assert (sent.status_code, sent.json["problems"][0]["kind"]) == (422, "replaced")
    assert "has new links" in leaked.submit(rematch_form, "Rematch").text(".problems")
    assert tables(leaked) == []
    restore(leaked, saved)
    read += "".join(leaked.client.get(path).text for path in ("/", "/tables.json", "/games.json"))
    assert [game for game in new.games if game.address[6:] in read] == []
    assert restore(visitor, saved) == {"deleted": 1, "held": 2}
    assert tables(visitor) == [new]


def test_only_the_owner_joins_a_table_or_replaces_its_links(app, visitor):
    table = table_of(visitor, season("Fridays", 2))
    guest = member_of(app, table)
    other, token = table_of(guest, season("Mine", 1)), guest.get("/new").fields("#new")
    for page in f"{table.address}/table/move", f"{table.address}/move":
        assert "Only the phone that started" in guest.get(page).text()
        for link in "", other.address:
            assert guest.post(page, token | {"link": link, "sure": "on"}).status == 403
    assert tables(visitor) == [table]


def test_an_unusable_link_is_refused_with_its_cause(visitor, monkeypatch):
    table, full, gone = (table_of(visitor, season(name, 2)) for name in ("Ours", "Full", "Gone"))
    remove(visitor, f"{gone.address}/table", everyone=True)
    monkeypatch.setattr(joining, "MAX_GAMES", 3)
    for link, cause in {
        full.address[:-1]: "no link to a table",
        full.watch: "only for watching",
        f"/follow/{full.watch[7:]}": "only for watching",
        f"/table/{'x' * 22}": "no table on this server",
        gone.address: "deleted for everyone",
        table.games[1].address: "this table’s own",
        full.address: "3 games at most",
    }.items():
        page = ask(visitor, f"{table.address}/table", link)
        assert (page.status, page.fields("#move")["link"]) == (422, link)
        assert cause in page.text(".problems")
    assert visitor.get(f"{table.watch}/table/move").status == 403
    assert sizes(visitor) == [("Full", 2), ("Ours", 2)]


@pytest.mark.parametrize("elsewhere", [True, False])
def test_a_moved_game_leaves_the_pinned_link_with_its_table(app, visitor, elsewhere):
    family, work = (table_of(visitor, season(name, 2)) for name in ("Family", "Work"))
    saved, member = backup(visitor), member_of(app, family)
    asked = ask(visitor, family.address, work.address if elsewhere else "")
    moved = confirm(visitor, asked)
    assert confirm(visitor, asked).path == moved.path != family.address
    assert moved.totals == {"Léa": 12, "Tom": 0, "Sam": 7}
    assert member.get(family.address.replace("game", "table")).text("h1") == "Family"
    old = member.get(family.address)
    assert (old.status, moved.path[6:] in old.response.text) == (410, False)
    assert "moved to another table" in old.text()
    assert "restored" not in restore(visitor, saved)
    others = [("Work", 3)] if elsewhere else [("", 1), ("Work", 2)]
    assert sizes(visitor) == sorted([("Family", 1), *others])


@pytest.mark.parametrize("harm", ["deleted", "spoiled"])
def test_an_owner_puts_a_game_back_from_a_backup(app, visitor, harm):
    table = table_of(visitor, season("Fridays", 1))
    guest, address, start = member_of(app, table), new_address(), created()
    played = batch(start, added(start, 0, 1, 9)) | {"table": table.address}
    guest.client.post(f"{address}/changes", json=played)
    saved = backup(visitor)
    if harm == "deleted":
        remove(guest, address, everyone=True)
    else:
        undo = Undo(played["changes"][1]["id"], id="undoing-it")
        guest.client.post(f"{address}/changes", json=batch(undo))
    restore(visitor, saved, copies="on")
    [copy] = [game for each in tables(visitor) for game in each.games if game.copy]
    back = confirm(visitor, ask(visitor, copy.address, table.address))
    [table] = tables(guest)
    assert [(game.address, game.copy) for game in table.games if game.digest.id == start.id] == [
        (back.path, False)
    ]
    assert back.totals == {"Léa": 0, "Tom": 9}


def test_two_tables_with_the_same_games_each_restore_as_they_were(app, visitor):
    """As a member's list is after release 1.2 moved a table, and the new one was then changed."""
    old, new = season("Old", 3)["games"], season("Old", 3)["games"][:2]
    new[0]["entries"] = [ROUND, *FINISHED]
    pair = backup_of(*old, *({**game, "table": 1} for game in new), tables=[{}, {"name": "New"}])
    assert restore(visitor, pair) == {"restored": 5}
    saved = backup(visitor)
    assert restore(visitor, saved) == {"held": 5}
    new_phone = Visitor(app)
    assert restore(new_phone, saved) == {"restored": 5}
    for phone in visitor, new_phone:
        rounds = {it.name: [game.digest.rounds for game in it.games] for it in tables(phone)}
        assert rounds == {"": [1, 1, 1], "New": [1, 2]}
    [moved_to] = [table for table in tables(visitor) if table.name]
    remove(visitor, f"{moved_to.address}/table", everyone=True)
    assert restore(visitor, saved) == {"held": 3, "deleted": 2}


def test_a_game_taken_off_a_list_does_not_give_its_new_key_away(app, visitor):
    table = table_of(visitor, season("Fridays", 2))
    leaked = member_of(app, table)
    remove(leaked, table.games[1].address)
    confirm(visitor, ask(visitor, f"{table.address}/table"))
    assert leaked.client.get("/tables.json").json["hidden"] == {"games": [], "tables": []}


@pytest.mark.parametrize("path", ["GAME", "GAME/table.json", "/tables.json"])
def test_new_links_that_overtake_a_request_are_not_given_away(app, visitor, path):
    """The links are replaced before its first read of the database, then its second, and so on."""
    store, countdown = services(visitor), []

    def overtake(*_):
        if countdown and countdown.pop():
            replace_links(store.database, table.address[6:], device(visitor), new_key())

    sa.event.listen(store.database._engine, "before_cursor_execute", overtake)
    for step in range(8):
        table = table_of(visitor, season(f"Table-{step}", 2))
        leaked = member_of(app, table)
        countdown[:] = [True] + [False] * step
        read = leaked.client.get(path.replace("GAME", table.address)).text
        countdown.clear()
        read += leaked.client.get("/tables.json").text
        [now] = [each for each in tables(visitor) if each.id == table.id]
        assert now == table or not any(game.address[6:] in read for game in now.games)


@pytest.mark.parametrize("knows", ["the table that it left", "the table that it went to"])
def test_a_moved_game_does_not_make_a_restore_mix_two_tables(app, visitor, knows):
    family = table_of(visitor, season("Family", 3))
    before, new_phone = backup(visitor), Visitor(app)
    moved = confirm(visitor, ask(visitor, family.address))
    visitor.start(table=moved.path)
    left, others = knows.endswith("left"), sizes(visitor)
    new_phone.get("/")
    new_phone.get(f"{family.address if left else moved.path}/table")
    restore(new_phone, backup(visitor) if left else before)
    assert sizes(visitor) == others
    assert sizes(new_phone) == [("", 2), ("Family", 2 if left else 3)]


def test_the_older_of_two_tables_with_the_same_games_is_not_restored_into_the_newer(app, visitor):
    old = season("Old", 3, playing=True)
    new = table_of(visitor, old | {"games": old["games"][1:], "tables": [{"name": "New"}]})
    remove(visitor, new.games[1].address, everyone=True)
    games = [*old["games"], old["games"][2] | {"table": 1}]
    both = backup_of(*games, tables=[{"name": "Old"}, {"name": "New"}])
    assert restore(visitor, both) == {"restored": 3, "held": 1}
    assert sizes(visitor) == [("New", 1), ("Old", 3)]


def test_a_game_that_an_old_move_left_behind_does_not_make_its_table_the_live_one(visitor):
    """Release 1.2 copied whole logs, and only those of finished games."""
    old, new, start = new_address(), new_address(), created()
    played = batch(start, added(start, 0, 1, 9))
    visitor.client.post(f"{old}/changes", json=played)
    visitor.start(table=old)
    visitor.client.post(f"{new}/changes", json=played)
    assert visitor.client.get("/tables.json").json["duplicates"] == {old: new}
