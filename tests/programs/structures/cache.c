/* Forgets the key that was used least recently. */
typedef struct {
    int capacity, time;
    int used[51];
} Cache;

Cache *cacheCreate(int capacity)
{
    Cache *cache = calloc(1, sizeof *cache);
    cache->capacity = capacity;
    return cache;
}

void cachePut(Cache *cache, int key)
{
    int count = 0, oldest = key;
    cache->used[key] = ++cache->time;
    for (int other = 0; other <= 50; other++) {
        count += cache->used[other] > 0;
        if (cache->used[other] && cache->used[other] < cache->used[oldest])
            oldest = other;
    }
    if (count > cache->capacity)
        cache->used[oldest] = 0;
}

bool cacheHas(Cache *cache, int key)
{
    if (cache->used[key]) {
        cachePut(cache, key);
    }
    return cache->used[key] > 0;
}
