/* Count the Primes: the sieve of Eratosthenes. O(n log log n) time. */
#include <stdbool.h>

enum { MAX_LIMIT = 20000000 };

int count_primes(int limit)
{
    static bool is_crossed_out[MAX_LIMIT + 1];
    int primes = 0;
    for (long long number = 2; number <= limit; number++) {
        if (is_crossed_out[number])
            continue;
        primes++;
        for (long long multiple = number * number; multiple <= limit; multiple += number)
            is_crossed_out[multiple] = true;
    }
    return primes;
}
