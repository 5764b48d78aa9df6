import pickle

import pytest

import fourply as fp
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.search.limits import Limits


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("strong", Limits(depth=8)),
        (" Basic@depth=3", Limits(depth=3)),
        ("cells@nodes=50_000", Limits(nodes=50000)),
        ("cells@seconds=.5, depth = 9", Limits(depth=9, seconds=0.5)),
    ],
)
def test_limits(text, limits):
    assert make_bot(parse_player(text)).limits == limits


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("strnog", "Did you mean 'strong'"),
        ("", "Unknown player"),
        ("strong@", "cannot use the limit"),
        ("strong@8", "Write @depth=8"),
        ("strong@dpeth=8", "Did you mean 'depth'"),
        ("strong@depth=1,depth=2", "cannot use the limit 'depth=2'"),
        ("strong@depth=0", "at least 1"),
        ("strong@depth=2.5", "whole number"),
        ("strong@seconds=nan", "above 0"),
        ("random@depth=2", "takes no limit"),
        ("absent.py", "Cannot read absent.py"),
        ("absent.toml@depth=2", "Cannot read absent.toml"),
    ],
)
def test_bad_specs(text, message):
    with pytest.raises(fp.FourplyError, match=message):
        parse_player(text)


def test_a_spec_outlives_its_file(tmp_path):
    path = tmp_path / "ada@school.toml"
    path.write_text('[weights]\ngap = 2\n[features.gap]\npatterns = ["X_X"]', encoding="utf-16")
    plain, limited = parse_player(str(path)), parse_player(f"{path}@depth=2")
    path.unlink()
    assert (plain.name, limited.name) == ("ada@school.toml", "ada@school.toml@depth=2")
    bot = make_bot(pickle.loads(pickle.dumps(limited)))
    assert bot.searcher.heuristic == fp.Heuristic({"gap": 2}, {"gap": {"patterns": ["X_X"]}})
