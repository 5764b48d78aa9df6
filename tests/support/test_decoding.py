import gzip
import io
import os
import zipfile

import pytest

from fourply import Board
from fourply.formats.position_files import read_positions
from fourply.support.files import decode_stream

MARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
ENCODINGS = [*MARKED, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def opened(data):
    return decode_stream(io.BufferedReader(io.BytesIO(data)))


@pytest.mark.parametrize(
    "text", ["4", "44", "46", "4453", "|.|.|X|O|\n+-+-+-+\n", "é\n", "4\xa04\xa05\n"]
)
@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_short_text_is_not_taken_for_another_encoding(text, encoding):
    assert opened(text.encode(encoding)).read() == text


@pytest.mark.parametrize(
    "text", ['["3", "≤2", "2"]\n', "[[+3, .5], [-.5, +∞, \u2212∞]]", "│ · O │\n"]
)
def test_untidy_utf_8_is_utf_8(text):
    assert opened(text.encode()).read() == text


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_a_late_accent_is_read_right(encoding):
    text = "4453\n" * 20_000 + "4\xa04 \u201318 # Zoë\n"
    assert "".join(opened(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character(encoding, shift):
    text = "#" * shift + "\n" + "🔴🟡🔴🟡🔴🟡🔴\n" * 1000
    assert "".join(opened(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
@pytest.mark.parametrize("line", ["44\n", "4453 # é\n"])
def test_a_pipes_first_line_is_read_before_the_second_is_written(encoding, line):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb", buffering=0) as sink:
        sink.write(line.encode(encoding))
        assert decode_stream(source).readline() == line


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_a_windows_byte_among_utf_8_is_read_as_windows_meant_it(start):
    data = start + b"moves # Jos\xe9\n" + "🔴🟡\n".encode()
    assert opened(data).read() == "moves # José\n🔴🟡\n"


def test_a_stray_byte_spoils_only_its_own_line():
    data = "# Zoë\n".encode() + b"\n" * 20_000 + b"44\xff53\n45\n"
    assert [entry.board for entry in read_positions(opened(data))] == [None, Board("45")]


@pytest.mark.parametrize("size", range(1, 9))
def test_packed_files_and_zero_bytes_are_not_text(size):
    text, archive = b"4453\n" * size, io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr(zipfile.ZipInfo("a" * size), text)
    for data in (gzip.compress(text, mtime=0), archive.getvalue(), text + b"44\0\n45\n"):
        assert "This is not text" in list(read_positions(opened(data)))[-1].error
