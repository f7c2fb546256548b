# Stores each road only from its first town.
def shortestRoute(towns, roads):
    exits = [[] for _ in range(towns + 1)]
    for start, end, length in roads:
        exits[start].append((end, length))
    reached = set()
    heap = [(0, 1)]
    while heap:
        so_far, town = heappop(heap)
        if town == towns:
            return so_far
        if town not in reached:
            reached.add(town)
            for end, length in exits[town]:
                heappush(heap, (so_far + length, end))
    return -1
