from pathlib import Path


def test_best_with_a_table(fourply):
    Path("mine.py").write_text("from fourply.course import simple_eval as eval_fn")
    best = "best", "4453", "--eval", "mine.py", "--depth", "4", "--json"
    plain, remembering = fourply(*best).json, fourply(*best, "--table").json
    assert remembering["value"] == plain["value"]
    assert remembering["leaves"] < plain["leaves"]
    assert "--table is for alphabeta" in fourply("best", "--table").err
