#include <bits/stdc++.h>
int main()
{
    long size; std::cin >> size;
    std::vector<std::pair<long, long> > all(size);
    for (auto &one : all) { std::cin >> one.first >> one.second; }
    std::sort(all.begin(), all.end());
    long far = all[0].second;
    long sum = far - all[0].first, hole = 0, runs = 1, k = 1;
    while (size > k) {
        if (far < all[k].first) { runs += 1; }
        hole = std::max(hole, all[k].first - far);
        sum = sum + std::max<long>(0, all[k].second - std::max(far, all[k].first));
        far = std::max(far, all[k].second);
        ++k;
    }
    std::cout << runs << ' ' << sum << ' ' << hole << std::endl;
}
