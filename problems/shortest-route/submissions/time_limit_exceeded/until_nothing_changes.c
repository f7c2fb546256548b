/* Bellman and Ford's method, which stops once a pass over the roads improves no route. */
#define UNREACHED (1LL << 60)

long long shortestRoute(int towns, int **roads, int count, int columns)
{
    static long long best[100001];
    for (int town = 2; town <= towns; town++)
        best[town] = UNREACHED;
    for (int changed = 1; changed--;) {
        for (int end = 0; end < 2 * count; end++) {
            int *road = roads[end / 2], from = road[end % 2], to = road[1 - end % 2];
            if (best[from] + road[2] < best[to])
                best[to] = best[from] + road[2], changed = 1;
        }
    }
    return best[towns] == UNREACHED ? -1 : best[towns];
}
