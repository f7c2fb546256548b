#include <stdio.h>

int main() {
    int n, i, j, t;
    int a[1000], b[1000];
    scanf("%d", &n);
    i = 0;
    while (n > i) {
        scanf("%d%d", &a[i], &b[i]);
        i += 1;
    }
    i = 0;
    while (n - 1 > i) {
        j = 0;
        while (n - 1 - i > j) {
            if (a[1 + j] < a[j]) {
                t = a[j]; a[j] = a[1 + j]; a[1 + j] = t;
                t = b[j]; b[j] = b[1 + j]; b[1 + j] = t;
            }
            j = j + 1;
        }
        ++i;
    }
    int count = 0, length = 0, longest = 0;
    for (i = 0; n > i;) {
        int left = a[i];
        int right = b[i];
        for (; right >= a[i] && n > i; i += 1) {
            if (right < b[i]) {
                right = b[i];
            }
        }
        count += 1;
        length += right - left;
        if (n > i && longest < a[i] - right) {
            longest = a[i] - right;
        }
    }
    printf("%d %d %d\n", count, length, longest);
    return 0;
}
