#include <stdio.h>
#include <stdlib.h>

struct pair { int l, r; } p[200000];

int order(const void *a, const void *b) {
    struct pair x = *(struct pair *)a, y = *(struct pair *)b;
    return (x.l > y.l) - (x.l < y.l);
}

int main() {
    int n, ans = 0, len = 0, mx = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &p[i].l, &p[i].r);
    qsort(p, n, sizeof p[0], order);
    int lo = p[0].l, hi = p[0].r;
    for (int i = 1; i <= n; i++) {
        if (i < n && p[i].l <= hi) {
            hi = p[i].r > hi ? p[i].r : hi;
            continue;
        }
        ans++;
        len += hi - lo;
        if (i == n) break;
        if (p[i].l - hi > mx) mx = p[i].l - hi;
        lo = p[i].l;
        hi = p[i].r;
    }
    printf("%d %d %d\n", ans, len, mx);
    return 0;
}
