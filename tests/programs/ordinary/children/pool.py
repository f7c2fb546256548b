"""Shares its work among two processes."""

import multiprocessing

with multiprocessing.Pool(2) as pool:
    print("".join(pool.map(str.lower, "OK")))
