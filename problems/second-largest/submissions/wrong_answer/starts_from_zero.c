/* Starts both medals from a score of 0. */
int secondLargest(int *scores, int count)
{
    int gold = 0, silver = 0;
    for (int i = 0; i < count; i++) {
        if (scores[i] > gold) {
            silver = gold;
            gold = scores[i];
        } else if (scores[i] < gold && scores[i] > silver) {
            silver = scores[i];
        }
    }
    return silver ? silver : gold;
}
