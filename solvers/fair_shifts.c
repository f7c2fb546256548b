/*
 * Fair Shifts: with a fee for each shift and any number of shifts, the least cost comes from a
 * convex hull. The answer is the most that this cost, less the fees for `shifts`, can be made.
 * O(n log S) time, where S is the strain of a single shift.
 */

enum { MAX_JOBS = 50000 };

typedef __int128 wide;

/* For a place between two jobs: the time before it, and its least cost plus that time squared. */
struct point {
    wide x;
    wide y;
};

static wide value_at(struct point point, wide time)
{
    return point.y - 2 * time * point.x;
}

static wide turn(struct point a, struct point b, struct point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static wide bound_with_fee(const int *jobs, int count, int shifts, wide fee)
{
    static struct point hull[MAX_JOBS + 1];
    struct point *first = hull;
    struct point *last = hull;
    *last = (struct point){0, 0};
    wide time = 0;
    wide cost = 0;
    for (int i = 0; i < count; i++) {
        time += jobs[i];
        while (first < last && value_at(first[1], time) <= value_at(*first, time))
            first++;
        cost = fee + time * time + value_at(*first, time);
        struct point added = {time, cost + time * time};
        while (first < last && turn(last[-1], *last, added) <= 0)
            last--;
        *++last = added;
    }
    return cost - fee * shifts;
}

long long fair_shifts(const int *jobs, int count, int shifts)
{
    wide total = 0;
    for (int i = 0; i < count; i++)
        total += jobs[i];
    wide low = 0;
    wide high = total * total;
    while (low < high) {
        wide fee = (low + high) / 2;
        if (bound_with_fee(jobs, count, shifts, fee) < bound_with_fee(jobs, count, shifts, fee + 1))
            low = fee + 1;
        else
            high = fee;
    }
    return (long long)bound_with_fee(jobs, count, shifts, low);
}
