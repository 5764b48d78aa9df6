"""`fourply fit`."""

from __future__ import annotations

from typing import Annotated, Any

from typer import Option

from fourply.analysis.accuracy import Accuracy, accuracy_of, answers_of
from fourply.analysis.labelled import Labelled, distinct_decisive
from fourply.analysis.self_play import first_labelled_ply, play_games
from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import say, say_table
from fourply.cli.progress import progress
from fourply.cli.reports.accuracy import say_accuracies
from fourply.engine.engine import Engine
from fourply.game.geometry import STANDARD, Geometry
from fourply.heuristics.catalogue import CATALOGUE
from fourply.heuristics.definitions import canonical_name
from fourply.heuristics.heuristic import DEFAULT_PRESET, PRESETS, Heuristic
from fourply.render.words import number_text
from fourply.support.errors import InputError, whole_number
from fourply.support.files import check_writable, write_file

HELD_OUT_EVERY = 5  # games
_DEEPEST = 12  # a fit runs some 400 searches for each game


def command(
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The weights to write.")],
    features: Annotated[
        list[str] | None,
        Option(
            metavar="LIST",
            help="Names, with commas between. A preset or a weights file stands for all of its "
            "features, and `all` for the catalogue.  [default: those of --weights]",
        ),
    ] = None,
    weights: options.Weights = None,
    games: Annotated[int, Option(metavar="N", help="Games to play and label.")] = 250,
    depth: Annotated[int, Option(metavar="N", help="The search depth to fit for.")] = 6,
    *,
    hints: options.BoardHints,
    threads: options.Threads = None,
    seed: Annotated[int, Option(metavar="N", help="Chooses the games.")] = 0,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Fit weights to perfect play, and test them on games that the fit never saw."""
    from fourply.analysis.fitting import MOST_COPIES, ROUNDS, fit_weights  # loads SciPy

    before, geometry = _starting_point(features, weights), hints.geometry
    whole_number(games, "The number of games", 2 * HELD_OUT_EVERY)
    whole_number(depth, "The depth", 1, _DEEPEST)
    check_writable(output, overwrite=force)
    with options.executor(threads) as executor, progress("Playing games", games) as advance:
        played = play_games(f"fit {seed}", games, executor, advance, geometry)
    training = distinct_decisive((p for p in played if p.game % HELD_OUT_EVERY), copies=MOST_COPIES)
    held_out = distinct_decisive((p for p in played if not p.game % HELD_OUT_EVERY), training)
    if not (training and held_out):
        raise InputError(
            f"{games} games on this board ({geometry}) gave too few positions in which the choice "
            "of move matters. Play more with --games, or choose a larger board."
        )
    with progress("Fitting", ROUNDS) as advance:
        after = fit_weights(before, training, depth, advance)
    given = f"--games {games} --depth {depth} --seed {seed}{_board_options(geometry)}"
    method = f"# Fitted by `fourply fit` with {given}.\n"
    write_file(output, method + after.to_toml(), overwrite=force)
    tested = {"before": _tested(before, held_out, depth), "after": _tested(after, held_out, depth)}
    if as_json:
        say_json({"file": output, "weights": after.weights, "training": len(training), **tested})
        return
    rows = ((name, number_text(before.weights[name]), str(w)) for name, w in after.weights.items())
    say_table(("Feature", "Before", "After"), rows, numeric=(1, 2))
    say(f"\nFitted to {len(training):,} positions. At depth {depth}, on held-out games:\n")
    say_accuracies("Weights", tested)
    if stones := first_labelled_ply(geometry):
        say(f"\nThe solver labelled only positions with {stones} or more stones on {geometry}.")
    say(f"\nWrote {output}.")


def _board_options(geometry: Geometry) -> str:
    return "" if geometry is STANDARD else f" --width {geometry.width} --height {geometry.height}"


def _starting_point(lists: list[str] | None, weights: str | None) -> Heuristic:
    """The features to fit, each with the weight that it comes with, or 0."""
    base = options.load_weights(weights) if weights else Heuristic()
    items = [item.strip() for text in lists or () for item in text.split(",") if item.strip()]
    chosen: dict[str, float] = {}
    definitions: dict[str, Any] = base.definitions
    for item in items if lists else [weights or DEFAULT_PRESET]:
        if item in (*PRESETS, weights) or item.lower().endswith(".toml"):
            source = Heuristic.load(item)
            chosen |= source.weights
            definitions |= source.definitions
        else:
            for name in CATALOGUE if item == "all" else [canonical_name(item)]:
                chosen.setdefault(name, base.weights.get(name, 0))
    if not chosen:
        raise InputError(
            "There are no features to fit. Name some, as in --features threat,to-move."
        )
    return Heuristic(chosen, {name: found for name, found in definitions.items() if name in chosen})


def _tested(heuristic: Heuristic, positions: list[Labelled], depth: int) -> Accuracy:
    engine = Engine(heuristic)
    return accuracy_of(answers_of(lambda board: engine.search(board, depth).move, positions))
