import queue
import os, threading
print(threading.main_thread().native_id == os.getpid())
