import collections, sys
print(__name__, sys.argv[1:], list(globals()), sys._getframe().f_back, sys.stdin.tell())
print(sorted(set(sys.modules) - {"atexit"}), list({"one", "two", "three"}), input())
