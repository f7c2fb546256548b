/* A table over the shifts and the jobs, which tries every start of the last shift. */
long long fairShifts(int *jobs, int n, int shifts)
{
    static long long before[50001], least[50001];
    for (int i = 1; i <= n; i++) {
        before[i] = before[i - 1] + jobs[i - 1];
        least[i] = before[i] * before[i];
    }
    for (int shift = 2; shift <= shifts; shift++) {
        for (int i = n; i > 1; i--) {
            for (int j = 1; j < i; j++) {
                long long time = before[i] - before[j];
                if (least[j] + time * time < least[i])
                    least[i] = least[j] + time * time;
            }
        }
    }
    return least[n];
}
