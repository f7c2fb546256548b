# Leaves out the pairs that weigh exactly the limit.
from bisect import bisect_left


def countPairs(weights, limit):
    return sum(bisect_left(weights, limit - weight, 0, place)
               for place, weight in enumerate(weights))
