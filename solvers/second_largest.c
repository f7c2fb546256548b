/* Second Largest: the largest of the scores that are less than the largest. O(n) time. */

int second_largest(const int *scores, int count)
{
    int gold = scores[0];
    for (int i = 1; i < count; i++) {
        if (scores[i] > gold)
            gold = scores[i];
    }
    int silver = gold;
    for (int i = 0; i < count; i++) {
        if (scores[i] != gold && (silver == gold || scores[i] > silver))
            silver = scores[i];
    }
    return silver;
}
