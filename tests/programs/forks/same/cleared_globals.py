import sys
print(input())
(lambda leave: (globals().clear(), leave(3)))(sys.exit)
