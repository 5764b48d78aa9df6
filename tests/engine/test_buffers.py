import numpy as np
import pytest

from fourply.engine.buffers import aligned_zeros
from fourply.support.errors import FourplyError


def test_too_little_memory_is_a_plain_message_and_still_a_memory_error():
    with pytest.raises(FourplyError, match=r"needs 1,099,511,627,776 MB more\. Close") as caught:
        aligned_zeros(1 << 60, np.uint8)
    assert isinstance(caught.value, MemoryError)
