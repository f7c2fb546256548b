// Finds each corner by a pass over all the trees.
long long hullArea(vector<vector<int>> &trees)
{
    vector<pair<long long, long long>> points;
    for (auto &tree : trees)
        points.push_back({tree[0], tree[1]});
    auto start = *min_element(points.begin(), points.end());
    auto corner = start;
    long long area = 0;
    do {
        auto next = corner;
        for (auto point : points) {
            long long x = next.first - corner.first, y = next.second - corner.second;
            long long dx = point.first - corner.first, dy = point.second - corner.second;
            long long turn = x * dy - y * dx;
            if (turn < 0 || (turn == 0 && abs(dx) + abs(dy) > abs(x) + abs(y)))
                next = point;
        }
        area += corner.first * next.second - corner.second * next.first;
        corner = next;
    } while (corner != start);
    return area;
}
