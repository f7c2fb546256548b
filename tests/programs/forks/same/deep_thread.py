import sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 26)

def depth(left):
    return depth(left - 1) + 1 if left else 0

threading.Thread(target=lambda: print(depth(50000), input())).start()
