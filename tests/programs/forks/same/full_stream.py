import os
print(input())
os.close(1)
