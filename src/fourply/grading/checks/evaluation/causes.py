"""The likely cause of each mistake in an `eval_fn`, for a student to read."""

IGNORES_MAX_PLAYER = (
    "It scores for a fixed colour or for player_up. Score for max_player: its features minus its "
    "opponent's. from_player_up in fourply.course converts a helper that scores for player_up."
)
WRONG_SIGN = (
    "Large must be good for max_player. Look for a subtraction the wrong way round, or for taking "
    "player_up as the winner: on a finished board it is the loser."
)
NOT_REFLEXIVE = (
    "Count each feature for both sides with the same weight, and subtract. A loss must be worth "
    "minus a win, and a draw 0."
)
WIN_NOT_DOMINANT = (
    "Test c4_end(board) first, and give a win more than the features can ever add up to, such as "
    "10**9 - board.ply, and a loss the negative of that."
)
NOT_A_NUMBER = "Some path through eval_fn lacks a return, or returns text, a pair or inf - inf."
NOT_DETERMINISTIC = "Remove any randomness, and any variable that lasts from one call to the next."
SOME_BOARDS = "Call eval_fn on this board yourself, and follow the path that it takes."
DRAW = 'c4_end(board) can be "draw", and no move is left then. Return 0 for it.'
FINISHED = "Test c4_end(board) first, and return a number for a win, a loss and a draw."
FULL_COLUMN = "Row 6 is the top. Look for code that reads above it, or plays into a full column."
EMPTY_BOARD = "Look for a division by a count of stones, or for code that needs a last move."
ONE_SIDE = "max_player can be either player, whoever is to move. Return a number in each case."
