/* First Unique Letter: count each letter, then find the first whose count is 1. O(n) time. */

int first_unique_letter(const char *word)
{
    int counts['z' + 1] = {0};
    for (const char *letter = word; *letter; letter++)
        counts[(int)*letter]++;
    for (int i = 0; word[i]; i++) {
        if (counts[(int)word[i]] == 1)
            return i + 1;
    }
    return 0;
}
