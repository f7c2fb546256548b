"""Goes over all the roads as many times as there are towns."""


def shortest_route(towns: int, roads: list[list[int]]) -> int:
    shortest = {1: 0}
    for _ in range(towns):
        for one, other, length in roads:
            for start, end in (one, other), (other, one):
                if start in shortest:
                    through = shortest[start] + length
                    shortest[end] = min(shortest.get(end, through), through)
    return shortest.get(towns, -1)
