/* Fills the table from the top down, so no kind is used twice. */
int fewestCoins(int *coins, int n, int amount)
{
    int fewest[10001] = {0};
    for (int sum = 1; sum <= amount; sum++)
        fewest[sum] = 1000000;
    for (int i = 0; i < n; i++) {
        for (int sum = amount; sum >= coins[i]; sum--) {
            if (fewest[sum - coins[i]] + 1 < fewest[sum])
                fewest[sum] = fewest[sum - coins[i]] + 1;
        }
    }
    return fewest[amount] == 1000000 ? -1 : fewest[amount];
}
