"""Two names that are one person: which pairs to suggest, and merging, declining or separating."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.input.typed import loose_key, name_key
from scorer.core.problems import Problem, RefusedError
from scorer.core.scoring.game import MAX_NAME
from scorer.core.tables.alphabet import alphabetical
from scorer.core.tables.people import Merge, People, people
from scorer.core.tables.table import MAX_MERGES, MAX_NAMES, ListedGame, Table, people_at

MAX_SUGGESTED = 3
NEIGHBOURS = 3  # Similar names sort close together, so each is compared with the next few only.


class MergeChoices(Struct):
    """What the forms that merge and separate offer."""

    names: list[str]
    suggested: list[Merge]
    merges: list[Merge]


def merge_choices(table: Table, person: People, language: str = "en") -> MergeChoices:
    played = _games_by_name(table.games, person)
    most_played = sorted(played, key=lambda name: -len(played[name]))[:MAX_NAMES]
    names = sorted(most_played, key=lambda name: alphabetical(name, language))
    declined = {frozenset(person(name)[0] for name in pair) for pair in table.declined}
    suggested = [
        (one, other) if len(played[one]) <= len(played[other]) else (other, one)
        for one, other in _similar_pairs(names)
        if played[one].isdisjoint(played[other])
        and {person(one)[0], person(other)[0]} not in declined
    ]
    return MergeChoices(names, suggested[:MAX_SUGGESTED], table.merges)


def merge(games: list[ListedGame], merges: list[Merge], pair: Merge, *, sure: bool) -> list[Merge]:
    """The merges, with one more. Two names that played in one game are merged only if `sure`."""
    person = people(merges)
    alias_games, name_games = _games_of_pair(games, person, pair)
    alias, name = map(person, pair)
    if alias[0] == name[0]:
        return merges
    if len(merges) >= MAX_MERGES:
        raise RefusedError(Problem("many_merges", most=MAX_MERGES))
    if (together := len(alias_games & name_games)) and not sure:
        raise RefusedError(Problem("played_together", most=together))
    # Store the names that earlier merges kept, so each alias, which `unmerge` takes, is unique.
    return [*merges, (alias[1], name[1])]


def unmerge(merges: list[Merge], alias: str) -> list[Merge]:
    return [pair for pair in merges if pair[0] != alias]


def decline(games: list[ListedGame], declined: list[Merge], pair: Merge) -> list[Merge]:
    """The pairs that are not to be suggested, with one more. Past the limit, the oldest goes."""
    _games_of_pair(games, people([]), pair)
    return list(dict.fromkeys([*declined, pair]))[-MAX_MERGES:]


def with_merged_names(table: Table) -> list[ListedGame]:
    """The table's games, with each player under the name that its standings show."""
    if not table.merges:
        return table.games
    person = people_at(table)

    def renamed(game: ListedGame) -> ListedGame:
        players = [replace(each, name=person(each.name)[1]) for each in game.digest.players]
        return replace(game, digest=replace(game.digest, players=players))

    return [renamed(game) for game in table.games]


def _games_by_name(games: list[ListedGame], person: People) -> dict[str, set[int]]:
    """For each person's name, the indexes of the games that they played."""
    names: dict[str, str] = {}
    played = defaultdict(set)
    for index, game in enumerate(games):
        for each in game.digest.players:
            key, names[key] = person(each.name)
            played[key].add(index)
    return {name: played[key] for key, name in names.items()}


def _games_of_pair(games: list[ListedGame], person: People, pair: Merge) -> list[set[int]]:
    """Refuses a pair that is not two names from these games."""
    played = {person(name)[0]: its for name, its in _games_by_name(games, person).items()}
    for field, name in zip(("alias", "name"), pair, strict=True):
        if not 0 < len(name) <= MAX_NAME or person(name)[0] not in played:
            raise RefusedError(Problem("unknown_name", field))
    if name_key(pair[0]) == name_key(pair[1]):
        raise RefusedError(Problem("one_name", "name"))
    return [played[person(name)[0]] for name in pair]


def _similar_pairs(names: list[str]) -> list[Merge]:
    """Those that differ only in accents or signs come first, since they are the likeliest."""
    letters = {name: "".join(filter(str.isalnum, loose_key(name))) for name in names}
    order = sorted(names, key=lambda name: letters[name])
    pairs = [
        (one, other)
        for at, one in enumerate(order)
        for other in order[at + 1 : at + 1 + NEIGHBOURS]
        if _similar(letters[one], letters[other])
    ]
    return sorted(pairs, key=lambda pair: letters[pair[0]] != letters[pair[1]])


def _similar(one: str, other: str) -> bool:
    """The same, the start of the other (Ben, Benjamin), or one letter short of it (Jon, John)."""
    short, long = sorted((one, other), key=len)
    if len(short) < 3:
        return bool(short) and short == long
    return long.startswith(short) or any(
        long[:at] + long[at + 1 :] == short for at in range(len(long))
    )
