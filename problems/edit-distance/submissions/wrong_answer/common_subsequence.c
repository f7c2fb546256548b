/* Counts the longer word's letters outside the longest common subsequence. */
int editDistance(char *a, char *b)
{
    static int common[1001][1001];
    int n = strlen(a), m = strlen(b);
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            int without = common[i - 1][j] > common[i][j - 1] ? common[i - 1][j] : common[i][j - 1];
            common[i][j] = a[i - 1] == b[j - 1] ? common[i - 1][j - 1] + 1 : without;
        }
    }
    return (n > m ? n : m) - common[n][m];
}
