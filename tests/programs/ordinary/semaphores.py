"""Each of these locks is a file of /dev/shm that is removed and stays mapped."""

import multiprocessing
import multiprocessing.pool
import time

locks = [multiprocessing.Lock() for _ in range(100)]
counter = multiprocessing.Value("i", 0)
with locks[0], multiprocessing.pool.ThreadPool(2) as pool:
    time.sleep(0.03)
    print(*pool.map(str.lower, ["OK"]))
