"""The guide's examples are scored by the core, so they cannot disagree with the scorer."""

from msgspec import Struct

from scorer.core.game import Entry, Game, Join, Round
from scorer.core.rules import Rules
from scorer.core.scoreboard import Line, score

NAMES = ["Inès", "Omar", "Noé"]


class Card(Struct):
    rank: int  # 1 is the ace, 13 the king, 0 a joker.
    suit: str = ""


class Showdown(Struct):
    game: Game
    line: Line
    hands: list[list[Card]]


def cards(written: str) -> list[Card]:
    """From the likes of "1S 13H *"."""
    return [Card(0) if card == "*" else Card(int(card[:-1]), card[-1]) for card in written.split()]


def worth(hand: list[Card]) -> int:
    return sum(min(card.rank, 10) for card in hand)


def showdown(*written: str, totals: tuple[int, ...] = (), halving: bool = False) -> Showdown:
    """The first hand calls."""
    hands = [cards(hand) for hand in written]
    played = Round(0, {player: worth(hand) for player, hand in enumerate(hands)})
    entries: list[Entry] = [*(Join(player, total) for player, total in enumerate(totals)), played]
    names = dict(enumerate(NAMES[: len(hands)]))
    rules = Rules(reduction="halve" if halving else "none")
    game = Game("", 0, rules, names, list(names), {str(n): e for n, e in enumerate(entries)})
    return Showdown(game, score(game).lines[-1], hands)
