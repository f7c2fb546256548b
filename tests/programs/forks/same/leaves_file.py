import os
print(os.listdir("."), input())
open("left", "w").close()
