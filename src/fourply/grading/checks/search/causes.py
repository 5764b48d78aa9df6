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
    "eval_fn's value. Do not play on, and do not supply a value of your own."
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
NO_MOVE = (
    "No value beats the one that the best value starts at, so no move is ever recorded. Start with "
    "the first legal move as the best, and with -math.inf as its value."
)
ZERO_BASED = "Columns count from 1 to 7. Use the numbers in board.legal_moves, not their indexes."
ILLEGAL_COLUMN = "Try only the columns in board.legal_moves, and return one of them, not its index."
NOT_A_COLUMN = "The player must return only the column, as an int: not its value, a pair or text."
WRONG_MOVE = (
    "Values go wrong on their way up. Check that MAX and MIN call each other in turn, that MAX "
    "keeps the largest value and MIN the smallest, and that each returns what it kept."
)
OUT_OF_TURN = (
    "The move at the root is MAX's, so the reply to it is MIN's, and they go on in turn. Check "
    "which procedure the root calls, and that MAX and MIN each call the other."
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
ONLY_WHEN_DEEP = (
    "Shallow searches are right. If you keep a table of positions, a value from a search that was "
    "cut off is only a bound, and must not be reused as exact. If not, check how alpha and beta "
    "are passed down."
)
ENDING_VALUE = (
    "Openings are right, so look at finished games: eval_fn's value for one must go up unchanged, "
    "and the other moves must still be searched."
)
FULL_COLUMN_OR_ENDING = (
    "Openings are right. With a column full, the nth legal move is no longer column n, and the "
    "moves after it must still be searched. A finished game's value must go up unchanged."
)
_SENTINEL = "A large number is standing in for infinity. Start from -math.inf and math.inf."
SCALE = {
    LeafValues.FRACTIONS: "Values may be fractions. Pass them up unchanged, without rounding.",
    LeafValues.LOW: _SENTINEL,
    LeafValues.HIGH: _SENTINEL,
    LeafValues.INFINITE: "Values may be infinite, so an infinity cannot also mean 'no value yet'.",
}
PRIMED = {
    "rival": "It is right alone, but not after a second player with another eval_fn has moved. "
    "Keep tables, eval_fn and the depth inside the player, not in global variables.",
    "earlier": "It is right alone, but not after the same player's previous move. A stored value "
    "holds only for the depth it was searched to, so start each move afresh.",
}
