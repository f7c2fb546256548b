/* Fewest Coins: a table of the answers for all the amounts up to the wanted one. O(nA) time. */

enum { MAX_AMOUNT = 10000, IMPOSSIBLE = MAX_AMOUNT + 1 };

int fewest_coins(const int *coins, int count, int amount)
{
    static int fewest[MAX_AMOUNT + 1];
    for (int sum = 1; sum <= amount; sum++) {
        fewest[sum] = IMPOSSIBLE;
        for (int i = 0; i < count; i++) {
            if (coins[i] <= sum && fewest[sum - coins[i]] < fewest[sum])
                fewest[sum] = fewest[sum - coins[i]] + 1;
        }
    }
    return fewest[amount] == IMPOSSIBLE ? -1 : fewest[amount];
}
