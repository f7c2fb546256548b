/* Divides each number by all those up to its root. */
int countPrimes(int n)
{
    int primes = 0;
    for (int number = 2; number <= n; number++) {
        int divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0)
            divisor++;
        primes += divisor * divisor > number;
    }
    return primes;
}
