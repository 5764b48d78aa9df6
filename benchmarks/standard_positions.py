"""Write the positions that `fourply accuracy` uses. A change makes old accuracies incomparable."""

from fourply.analysis.labelled import STANDARD_SET, Labelled, distinct_decisive
from fourply.analysis.self_play import play_games
from fourply.formats.moves import move_string
from fourply.support.executor import LocalExecutor

GAMES = 300


def format_line(position: Labelled) -> str:
    scores = ",".join(map(str, position.scores.values()))
    return f"{position.game} {move_string(position.board)} {scores}"


if __name__ == "__main__":
    header = [line for line in STANDARD_SET.read_text().splitlines() if line.startswith("#")]
    positions = distinct_decisive(play_games("accuracy", GAMES, LocalExecutor(), lambda _: None))
    STANDARD_SET.write_text("\n".join([*header, *map(format_line, positions)]) + "\n")
