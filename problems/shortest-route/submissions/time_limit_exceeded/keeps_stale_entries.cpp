// Goes over a town's roads each time that the town comes out of the heap.
long long shortestRoute(int towns, vector<vector<int>> &roads)
{
    vector<vector<pair<int, int>>> exits(towns + 1);
    for (auto &road : roads) {
        exits[road[0]].push_back({road[1], road[2]});
        exits[road[1]].push_back({road[0], road[2]});
    }
    vector<long long> length(towns + 1, -1);
    priority_queue<pair<long long, int>> heap;
    length[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        int town = heap.top().second;
        heap.pop();
        for (auto [next, road] : exits[town]) {
            if (length[next] < 0 || length[town] + road < length[next]) {
                length[next] = length[town] + road;
                heap.push({-length[next], next});
            }
        }
    }
    return length[towns];
}
