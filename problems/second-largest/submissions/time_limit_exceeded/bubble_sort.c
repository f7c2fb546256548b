/* Sorts by swapping neighbours. */
int secondLargest(int *scores, int count)
{
    for (int end = count - 1; end > 0; end--) {
        for (int i = 0; i < end; i++) {
            if (scores[i] < scores[i + 1]) {
                int kept = scores[i];
                scores[i] = scores[i + 1];
                scores[i + 1] = kept;
            }
        }
    }
    for (int i = 1; i < count; i++) {
        if (scores[i] != scores[0])
            return scores[i];
    }
    return scores[0];
}
