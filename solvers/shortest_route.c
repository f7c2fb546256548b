/* Shortest Route: Dijkstra's algorithm with a binary heap. O(m log m) time. */
#include <stdbool.h>

enum { MAX_TOWNS = 100000, MAX_ENDS = 400000 };

struct route {
    long long length;
    int town;
};

/* From place 1. */
static struct route heap[MAX_ENDS + 1];
static int heap_size;

static void push(struct route route)
{
    int place = ++heap_size;
    for (; place > 1 && route.length < heap[place / 2].length; place /= 2)
        heap[place] = heap[place / 2];
    heap[place] = route;
}

static struct route pop(void)
{
    struct route shortest = heap[1];
    struct route moved = heap[heap_size--];
    int place = 1;
    for (int child = 2; child <= heap_size; child = 2 * place) {
        if (child < heap_size && heap[child + 1].length < heap[child].length)
            child++;
        if (moved.length <= heap[child].length)
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = moved;
    return shortest;
}

struct exit {
    struct route road;
    const struct exit *next;
};

long long shortest_route(int towns, int **roads, int count, int columns)
{
    static struct exit exits[MAX_ENDS];
    static const struct exit *first_exit[MAX_TOWNS + 1];
    static bool is_reached[MAX_TOWNS + 1];
    (void)columns;
    for (int i = 0; i < 2 * count; i++) {
        const int *road = roads[i / 2];
        int from = road[i % 2];
        exits[i] = (struct exit){{road[2], road[1 - i % 2]}, first_exit[from]};
        first_exit[from] = &exits[i];
    }
    push((struct route){0, 1});
    while (heap_size > 0) {
        struct route route = pop();
        if (route.town == towns)
            return route.length;
        if (is_reached[route.town])
            continue;
        is_reached[route.town] = true;
        for (const struct exit *out = first_exit[route.town]; out; out = out->next)
            push((struct route){route.length + out->road.length, out->road.town});
    }
    return -1;
}
