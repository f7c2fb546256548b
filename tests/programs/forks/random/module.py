import random
print(random.getrandbits(60))
