# Sieves only with the primes whose squares are below the limit.
n = int(input())
is_prime = bytearray([0, 0]) + bytearray([1]) * (n - 1)
p = 2
while p * p < n:
    if is_prime[p]:
        is_prime[p * p::p] = bytes(len(range(p * p, n + 1, p)))
    p += 1
print(is_prime.count(1))
