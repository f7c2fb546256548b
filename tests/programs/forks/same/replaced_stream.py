import sys
print("kept in the first buffer", input())
sys.stdout = sys.stderr
