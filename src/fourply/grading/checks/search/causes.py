"""The likely cause of each mistake in a search, for a student to read."""

from fourply.grading.checks.cases import LeafValues

MAX_PLAYER = (
    "max_player is the side to move at the root, and never changes during a search. Pass the same "
    "one down through both procedures: only player_up alternates."
)
SWAPPED_PLAYERS = (
    "The side to move is being passed as max_player. The order is eval_fn(board, max_player, "
    "player_up), and max_player stays the side that is to move at the root."
)
PLAYER_UP = (
    "player_up is the side to move on the board being evaluated, not the one that has just moved "
    "or the one at the root. board.to_move always gives it."
)
NEGAMAX = (
    "Its signs are right for an eval_fn whose value flips with max_player, but here max_player "
    "must stay the side to move at the root. At a leaf, call eval_fn(board, root_player, "
    "board.to_move), and negate the result if board.to_move is not root_player. If your course "
    "allows negamax leaves, pass --negamax-leaves."
)
TOO_DEEP = (
    "The move at the root is the first ply. Take 1 from the depth at every move, that one "
    "included, and evaluate when it reaches 0."
)
TOO_SHALLOW = (
    "Depth 1 means playing each move and evaluating the result. Look for a depth that is reduced "
    "twice for one move, or for a test that stops at 1 rather than 0."
)
ONLY_THE_ROOT = "Evaluate the board that the moves lead to: board.play(move) returns a new one."
NO_LOOKAHEAD = (
    "This is not minimax yet. While depth is left and the game goes on, a move's value must come "
    "from searching the replies to it, with depth - 1."
)
INNER_NODE = (
    "Call eval_fn only inside the test for the cut-off or the end of the game. Iterative deepening "
    "and ordering moves by eval_fn also do this: if your course allows them, pass "
    "--allow-inner-nodes."
)
GAME_END = (
    "Both procedures must begin: if the depth is used up or the game is over, won or drawn, return "
    "eval_fn's value. Do not play on, and do not supply a value of your own. If your course "
    "has the search value finished games itself, pass --own-win-values."
)
OWN_GAME_END = (
    "Test for the end of the game before anything else. A win for the side that is choosing must "
    "be worth more than any evaluation, a loss less than any, and a draw 0."
)
ONE_BOARD = (
    "Search every legal move, and keep the best. If there is a loop for that already, something "
    "leaves it on the first time round: a return, or the test for a cut-off."
)
IGNORES_EVAL_FN = (
    "It probably calls the eval_fn defined in this file, or another fixed one. Pass the argument "
    "of create_ab_minimax_player down through every procedure."
)
UNWRITTEN = "The search seems to be unwritten, or the player does not return what it finds."
NEGATES = (
    "eval_fn already scores for max_player at every node, so pass its value up unchanged. Look for "
    "a minus sign, or for MAX and MIN the wrong way round. Negamax must negate the value exactly "
    "when player_up is not max_player."
)
NO_PRUNING = (
    "This is plain minimax. Update alpha or beta after each move, pass both to the next call, and "
    "leave the loop once alpha passes beta."
)
WEAK_PRUNING = (
    "The window is not passed all the way down. Each call needs both alpha and beta as they stand "
    "at that moment, and both procedures must update theirs and stop once alpha passes beta."
)
TIE = (
    "After a cut-off, a move's value is only a bound: it can equal the best so far while the move "
    "is worse. At the root, change the best move only for a greater value (>, not >=), and do not "
    "choose among equal ones."
)
FIRST_MOVE = "Start with the first legal move as the best, so that there is always one to return."
NO_MOVE = f"No value beats the one that the best starts at, so no move is recorded. {FIRST_MOVE}"
FINITE = (
    "It does better with the same values made smaller or moved past 0. No number is large enough "
    "for every eval_fn: start alpha and MAX's best value at -math.inf, and beta and MIN's at "
    "math.inf."
)
ZERO_BASED = "Columns count from 1 to 7. Use the numbers in board.legal_moves, not their indexes."
ILLEGAL_COLUMN = "Try only the columns in board.legal_moves, and return one of them, not its index."
WRONG_MOVE = (
    "Values go wrong on their way up. Check that MAX and MIN call each other in turn, that MAX "
    "keeps the largest value and MIN the smallest, and that each returns what it kept."
)
SWAPPED_TURNS = (
    "The move at the root is MAX's, so the reply to it is MIN's, and they go on in turn. Check "
    "which procedure the root calls, or the test that says whose turn it is."
)
ROOT_CHOICE = (
    "It goes wrong even at depth 1, so look at the root. It must try every legal move, and update "
    "the best move and the best value together."
)
SKIPPED_COLUMN = "It never tries column {column}. Loop over all of board.legal_moves."
OVER_PRUNING = (
    "It stops too early. Check the cut-off test, the order of alpha and beta in each call, that "
    "they and any best value so far start at -math.inf or math.inf rather than 0, and that no "
    "return has slipped inside the loop."
)
TABLE = (
    "Shallow searches are right, and it reuses the values of positions that it has met before. A "
    "value from a search that was cut off is only a bound, and must not be reused as exact."
)
ONLY_WHEN_DEEP = (
    "Shallow searches are right, so look at what only a deep one uses, such as an alpha or beta "
    "that is passed down through several plies."
)
ENDING_VALUE = (
    "Look at what it does with a finished game: eval_fn's value for one must go up unchanged, and "
    "the other moves must still be searched."
)
FULL_COLUMN = (
    "Openings are right. With a column full, the nth legal move is no longer column n, and the "
    "moves after it must still be searched."
)
UNKNOWN = "The checker cannot tell. Rerun this case, and print each value as it is passed up."
_VAST = "It is right with small values. Look for a fixed number that values are compared with."
_INFINITE = "It is right with finite values. An infinity cannot also mean 'no value yet'."
SCALE = {
    LeafValues.FRACTIONS: "Values may be fractions. Pass them up unchanged, without rounding.",
    LeafValues.LOW: _VAST,
    LeafValues.HIGH: _VAST,
    LeafValues.INFINITE: _INFINITE,
    LeafValues.HOPELESS: _INFINITE,
}
PRIMED = {
    "rival": "It is right alone, but not after a second player with another eval_fn has moved. "
    "Keep tables, eval_fn and the depth inside the player, not in global variables.",
    "earlier": "It is right alone, but not after the same player's previous move. A stored value "
    "holds only for the depth it was searched to, so start each move afresh.",
}


def no_column(answer: str) -> str:
    if answer == "None":
        return "Check that a best move is always recorded, and that the player returns it."
    return "The player must return only the column, as an int: not its value, a pair or text."
