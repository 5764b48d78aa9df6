"""What `fourply match` prints."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict
from math import inf
from textwrap import indent
from typing import TYPE_CHECKING

from fourply.arena.game import Game
from fourply.arena.statistics.elo import Estimate, estimate
from fourply.arena.statistics.sprt import Sprt
from fourply.cli.json_output import say_json
from fourply.cli.output import say
from fourply.render.words import count_text, elo_text

if TYPE_CHECKING:
    from fourply.arena.match import Match


def report_match(match: Match, sprt: Sprt | None, seed: int, *, as_json: bool) -> None:
    if as_json:
        say_json(_fields(match, sprt, seed))
        return
    counts, (wins, draws, losses) = match.pair_counts, match.wins_draws_losses
    pairs, found = count_text(sum(counts), "pair"), estimate(counts)
    tally = count_text(wins, "win"), count_text(draws, "draw"), count_text(losses, "loss", "losses")
    say(f"{match.first} against {match.second}: {pairs}, seed {seed}\n")
    say(f"Games: {', '.join(tally)} ({(wins + draws / 2) / len(match.games):.1%} of the points)")
    say(f"Pairs: {', '.join(map(str, counts))} with 0, 0.5, 1, 1.5 and 2 points")
    say(f"Elo:   {_estimate_text(found)}")
    if sprt:
        llr, (lower, upper) = sprt.llr(counts), sprt.thresholds
        say(f"SPRT:  log-likelihood ratio {llr:.2f} (ends at {lower:.2f} or {upper:.2f})")
    say("\n", (_test_conclusion(match, sprt) if sprt else _conclusion(match, found), "bold"))
    _say_forfeits(match.games)


def _fields(match: Match, sprt: Sprt | None, seed: int) -> dict[str, object]:
    counts, (wins, draws, losses) = match.pair_counts, match.wins_draws_losses
    test = sprt and {
        **asdict(sprt),
        "llr": sprt.llr(counts),
        "thresholds": sprt.thresholds,
        "verdict": match.verdict,
    }
    return {
        "players": (match.first, match.second),
        "seed": seed,
        "pairs": sum(counts),
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "pair_counts": counts,
        **estimate(counts)._asdict(),
        "sprt": test,
        "games": match.games,
    }


def _estimate_text(found: Estimate) -> str:
    low, high = map(elo_text, found.interval)
    if abs(found.elo) == inf:
        bound = f"at least {low}" if found.elo > 0 else f"at most {high}"
        return f"{bound} (a clean sweep, so a one-sided 95% bound)"
    return f"{elo_text(found.elo)} (95% interval {low} to {high})"


def _conclusion(match: Match, found: Estimate) -> str:
    low, high = found.interval
    if low <= 0 <= high:
        return "Neither is shown to be stronger. More pairs would narrow the interval."
    return f"{match.first if low > 0 else match.second} is stronger."


def _test_conclusion(match: Match, sprt: Sprt) -> str:
    if match.verdict is None:
        return "The test is undecided. Allow more pairs, or set its bounds farther apart."
    side = f"more than {sprt.elo0:g}" if match.verdict == "H1" else f"less than {sprt.elo1:g}"
    return f"{match.verdict} accepted: the lead of {match.first} is {side} normalised Elo."


def _say_forfeits(games: list[Game]) -> None:
    """One example of each player's each kind of fault."""
    kinds: defaultdict[tuple[str, str], list[Game]] = defaultdict(list)
    for game in games:
        if game.forfeited_by is not None:
            kinds[game.forfeited_by, game.reason].append(game)
    for (name, reason), lost in kinds.items():
        heading = f"{name} forfeited {count_text(len(lost), 'game')}: {reason}."
        say("\n", (heading, "red"), f" The first, after {lost[0].moves}:")
        say(indent(lost[0].detail, "  "))
