"""The compiled searches: these classes validate, allocate and call the kernels."""
