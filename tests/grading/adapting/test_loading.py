from types import ModuleType

from fourply.grading.adapting.loading import load

PROGRAM = """
def ramp(low, high, found):
    return found if low > high else ramp(low + 1, high, [*found, low])

def alphabeta(board, alpha, beta):
    return alphabeta(board, -beta, -alpha)

def minimax(board, depth, is_max):
    return minimax(board, depth, not is_max)

def score(board):
    return WEIGHTS, last

WEIGHTS = ramp(1, 4, [])
last = alphabeta(None, 0, 1)
column = minimax(None, 5, True)
"""


def test_a_table_made_by_recursion_is_filled_in_and_searches_are_left_out():
    module = ModuleType("course_program")
    load(module, PROGRAM, "course_program.py")
    assert module.WEIGHTS == [1, 2, 3, 4]
    assert not {"last", "column"} & vars(module).keys()
