#include <stdio.h>

int main() {
    int n, i, j, t;
    int a[1000], b[1000];
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d%d", &a[i], &b[i]);
    }
    for (i = 0; i < n - 1; i++) {
        for (j = 0; j < n - 1 - i; j++) {
            if (a[j] > a[j + 1]) {
                t = a[j]; a[j] = a[j + 1]; a[j + 1] = t;
                t = b[j]; b[j] = b[j + 1]; b[j + 1] = t;
            }
        }
    }
    int count = 0, length = 0, longest = 0;
    i = 0;
    while (i < n) {
        int left = a[i];
        int right = b[i];
        while (i < n && a[i] <= right) {
            if (b[i] > right) {
                right = b[i];
            }
            i++;
        }
        count++;
        length = length + (right - left);
        if (i < n && a[i] - right > longest) {
            longest = a[i] - right;
        }
    }
    printf("%d %d %d\n", count, length, longest);
    return 0;
}
