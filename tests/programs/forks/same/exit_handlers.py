import atexit, threading, time
atexit.register(print, "first registered")
atexit.register(print, "last registered")
threading.Thread(target=lambda: (time.sleep(0.02), print("thread"))).start()
print("main", input())
