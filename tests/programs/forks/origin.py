print("copy" if "preload.so" in open("/proc/self/maps").read() else "fresh")
