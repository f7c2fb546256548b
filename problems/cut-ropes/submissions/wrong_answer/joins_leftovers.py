# Divides the total length.
def cutRopes(ropes, pieces):
    return min(max(ropes), sum(ropes) // pieces)
