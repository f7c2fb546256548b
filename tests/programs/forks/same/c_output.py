import ctypes
ctypes.CDLL(None).printf(b"buffered by C\n")
