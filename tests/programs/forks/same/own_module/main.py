import statistics
import random
print(random.WHOSE, input())
