// Keeps the towns whose routes have improved in a queue, and not in a heap.
long long shortestRoute(int towns, vector<vector<int>> &roads)
{
    const long long unreached = 1LL << 60;
    vector<vector<pair<int, int>>> leaving(towns + 1);
    for (auto &road : roads) {
        leaving[road[0]].push_back({road[1], road[2]});
        leaving[road[1]].push_back({road[0], road[2]});
    }
    vector<long long> best(towns + 1, unreached);
    vector<char> waits(towns + 1);
    best[1] = 0;
    for (queue<int> waiting({1}); !waiting.empty(); waiting.pop()) {
        int from = waiting.front();
        waits[from] = false;
        for (auto [to, length] : leaving[from]) {
            if (best[from] + length >= best[to])
                continue;
            best[to] = best[from] + length;
            if (!waits[to])
                waits[to] = true, waiting.push(to);
        }
    }
    return best[towns] == unreached ? -1 : best[towns];
}
