"""What the compiled loops share."""

from typing import Any

import numpy as np
from numba import njit

NO_NANS = {"nnan", "nsz"}
# Helpers allocate nothing, and counting references to their arrays would cost more than they do.
_HELPER = {"error_model": "numpy", "forceinline": True, "_nrt": False}
helper = njit(fastmath=False, **_HELPER)
helper_without_nans = njit(fastmath=NO_NANS, **_HELPER)
# Unsigned indices spare each array access numba's test for a negative one.
index: Any = np.uint64
