#include <stdio.h>

int t[5000][2];

int main(void)
{
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int s, e;
        scanf("%d %d", &s, &e);
        int j = i;
        while (j > 0 && t[j - 1][0] > s) {
            t[j][0] = t[j - 1][0];
            t[j][1] = t[j - 1][1];
            j--;
        }
        t[j][0] = s;
        t[j][1] = e;
    }
    int reach = -1, pieces = 0, used = 0, hole = 0;
    for (int i = 0; i < n; i++) {
        if (t[i][0] > reach) {
            if (reach != -1 && t[i][0] - reach > hole)
                hole = t[i][0] - reach;
            pieces++;
            reach = t[i][0];
        }
        if (t[i][1] > reach) {
            used += t[i][1] - reach;
            reach = t[i][1];
        }
    }
    printf("%d %d %d\n", pieces, used, hole);
    return 0;
}
