import numpy
print(numpy.random.randint(2**60))
