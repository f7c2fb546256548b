#include <stdio.h>
#include <stdlib.h>

int starts[100005], ends[100005];

int compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", starts + i, ends + i);
    qsort(starts, n, sizeof(int), compare);
    qsort(ends, n, sizeof(int), compare);
    int groups = 1, maxGap = 0;
    long long covered = ends[n - 1] - starts[0];
    for (int i = 1; i < n; i++) {
        int d = starts[i] - ends[i - 1];
        if (d <= 0) continue;
        groups++;
        covered -= d;
        if (d > maxGap) maxGap = d;
    }
    printf("%d %lld %d\n", groups, covered, maxGap);
    return 0;
}
