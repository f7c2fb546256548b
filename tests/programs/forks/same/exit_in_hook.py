import sys
sys.excepthook = lambda *_: sys.exit(4)
print(input())
1 / 0
