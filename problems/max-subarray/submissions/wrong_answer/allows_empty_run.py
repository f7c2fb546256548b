# Starts the best total at 0.
def maxSubarray(profits):
    best = total = 0
    for profit in profits:
        total = max(0, total + profit)
        best = max(best, total)
    return best
