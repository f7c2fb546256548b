#include <stdio.h>

int main() {
    int n, zahlen[100], gerade[100], k = 0;
    printf("Wie viele Zahlen möchten Sie eingeben?\n");
    scanf("%d", &n);
    fflush(stdin);
    printf("Bitte Zahlen eingeben!\n");
    for (int i = 0; i < n; i++) scanf("%d", &zahlen[i]);
    for (int i = 0; i < n; i++) {
        if (zahlen[i] % 2 == 1) continue;   // ungerade
        gerade[k++] = zahlen[i];
    }
    if (k == 0) printf("none");
    for (int i = 0; i < k; i++) {
        if (i > 0) printf(" ");
        printf("%d", gerade[i]);
    }
    printf("\n");
    return 0;
}
