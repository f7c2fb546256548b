/* Counts only the primes below the limit. */
int countPrimes(int n)
{
    static char crossed[20000001];
    int primes = 0;
    for (int i = 2; i < n; i++) {
        if (!crossed[i]) {
            primes++;
            for (int j = 2 * i; j < n; j += i)
                crossed[j] = 1;
        }
    }
    return primes;
}
