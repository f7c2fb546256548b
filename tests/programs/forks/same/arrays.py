import numpy as np
print(np.array(input().split(), dtype=int).cumsum())
