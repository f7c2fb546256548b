/* Edit Distance: a table over the beginnings of both words, a row at a time. O(nm) time. */
#include <string.h>

enum { MAX_LENGTH = 1000 };

static int min(int a, int b)
{
    return a < b ? a : b;
}

int edit_distance(const char *typed, const char *meant)
{
    static int row[MAX_LENGTH + 1];
    int length = (int)strlen(meant);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (const char *letter = typed; *letter; letter++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (*letter != meant[j - 1]);
            diagonal = row[j];
            row[j] = min(replaced, min(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}
