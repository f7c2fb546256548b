#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> v(n);
    for (auto &p : v) cin >> p.first >> p.second;
    sort(v.begin(), v.end());
    int count = 1, gap = 0, end = v[0].second, total = end - v[0].first;
    for (int i = 1; i < n; i++) {
        if (v[i].first > end) count++;
        gap = max(gap, v[i].first - end);
        total += max(0, v[i].second - max(end, v[i].first));
        end = max(end, v[i].second);
    }
    cout << count << " " << total << " " << gap << endl;
}
