"""What one request may ask for. The catalogue states these, and docs/lab-api.md explains them."""

BODY_BYTES = 1 << 20
DEPTH = 12
PYTHON_DEPTH = 4  # on boards that the engine is not compiled for
TRIAL_DEPTH = 8
TRIAL_PAIRS = 200
TREE_NODES = 25_000  # of the full minimax tree, which on 7x6 has 19,608 at depth 5
OWN_FEATURES = 32
PATTERNS = 32  # in one feature
SECONDS = 60  # for an answer, or for each line of a stream: enough for a crowded machine
BOOKLESS_SECONDS = 5  # for the solver on one position, on any board but 7x6
TRIAL_SECONDS = 120
REQUESTS = 128  # at once
