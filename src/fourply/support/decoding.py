"""A codec that reads text however it was saved, as it arrives.

ASCII is the same in UTF-8 and Windows-1252, so it passes straight through. The first lines that
hold anything else are the sample, however late they come.
"""

from __future__ import annotations

import codecs
import re

CODEC = "fourply_any"

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_SAMPLE_BYTES = 2**16
# Whole lines, in wide characters or narrow ones, so that a sample never ends inside a character.
_LINES = re.compile(rb"(?:..)*(?:[\r\n]\0(?:\0\0)?|\0[\r\n])|[^\0]*[\r\n]", re.DOTALL)


def _encoding_of(sample: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most files are ASCII

    # A wide digit, space or line end holds a zero byte. A board is not prose, so no text is too
    # untidy to pass, and the right byte order is the one that gives digits and spaces.
    allowed = ["utf_8", *_WIDE] if 0 in sample else ["utf_8"]
    matches = from_bytes(sample, cp_isolation=allowed, threshold=99)
    best = max(matches, key=lambda match: _plainness(str(match)), default=None)
    return best.encoding if best and best.encoding in _WIDE else "utf_8_sig"


def _plainness(text: str) -> int:
    return len(re.findall(r"[\t-~]", text)) - text.count("\0")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, whether they fill the file or stray into it."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


class _Decoder(codecs.BufferedIncrementalDecoder):
    _chosen: codecs.IncrementalDecoder | None = None

    def _buffer_decode(self, data: bytes, errors: str, final: bool) -> tuple[str, int]:  # type: ignore[override]
        if self._chosen is None:
            if data.isascii() and 0 not in data:
                return data.decode(), len(data)
            lines = None if final else _LINES.match(data)
            if not (lines or final or len(data) > _SAMPLE_BYTES):
                return "", 0
            encoding = _encoding_of(lines[0] if lines else data)
            self._chosen = codecs.getincrementaldecoder(encoding)(CODEC)
        return self._chosen.decode(data, final), len(data)


_INFO = codecs.CodecInfo(codecs.utf_8_encode, codecs.utf_8_decode, incrementaldecoder=_Decoder)
codecs.register_error(CODEC, _as_windows_text)
codecs.register({CODEC: _INFO}.get)
