"""The position 4453 in each form, written out from each format's own description."""

import json

MOVES = (4, 4, 5, 3)
ROWS = [*["......."] * 4, "...O...", "..OXX.."]
DIAGRAM = "\n".join(" ".join(row) for row in ROWS)
COURSE = "       |       |       |       |   O   |  OXX  "
KAGGLE = [*[0] * 28, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 1, 1, 0, 0]
UCI = ",".join("bbbbbb" * 2 + "obbbbb" + "xobbbb" + "xbbbbb" + "bbbbbb" * 2)
UCI_HEADER = ",".join(f"{column}{row}" for column in "abcdefg" for row in range(1, 7))
PETTINGZOO = [[[int(cell == "X"), int(cell == "O")] for cell in row] for row in ROWS]
OPENSPIEL = [[[int(cell == kind) for cell in row] for row in ROWS[::-1]] for kind in "XO."]


def replay(actions=(3, 3, 4, 2), ending=None, **configuration):
    """With `ending`, the last action is the one that forfeits."""

    def agents(mover, action, statuses):
        return [{"action": action * (n == mover), "status": statuses[n]} for n in (0, 1)]

    turns = ("ACTIVE", "INACTIVE"), ("INACTIVE", "ACTIVE")
    steps = [agents(None, 0, turns[0])]
    steps += [agents(n % 2, action, turns[1 - n % 2]) for n, action in enumerate(actions)]
    if ending:
        for number, agent in enumerate(steps[-1]):
            agent["status"] = "DONE" if number == len(actions) % 2 else ending
    return json.dumps({"name": "connectx", "configuration": configuration, "steps": steps})


def drawn(symbols, between="", left="", right="", rows=ROWS):
    """The diagram with these symbols for X, O and an empty cell."""
    table = dict(zip("XO.", symbols, strict=True))
    return "\n".join(left + between.join(table[cell] for cell in row) + right for row in rows)


BY_FORM = {
    "moves": "4453",
    "test-set": "4453 -2",
    "table": "id,moves,score\n1,4453,-2",
    "json": '{"moves": "4453"}',
    "diagram": DIAGRAM,
    "course": COURSE,
    "kaggle": json.dumps({"board": KAGGLE, "mark": 1}),
    "kaggle-replay": replay(),
    "kaggle-1k": json.dumps({"board": KAGGLE, "score": -2, "move score": [-5] * 7}),
    "pettingzoo": json.dumps({"observation": PETTINGZOO, "action_mask": [1] * 7}),
    "openspiel": json.dumps(OPENSPIEL),
    "openspiel-egocentric": json.dumps(
        {"observation": [OPENSPIEL[i] for i in (1, 0, 2)], "egocentric_obs_tensor": True}
    ),
    "openspiel-history": '{"history": [3, 3, 4, 2]}',
    "uci": f"{UCI},loss",
}
