/* Running Median: a heap for each half of the numbers. O(log n) time for each one added. */
#include <stdlib.h>

enum { MAX_CALLS = 200000 };

/* With the smallest on top, at place 1. */
struct heap {
    int size;
    int values[MAX_CALLS];
};

typedef struct {
    struct heap lower; /* negated; it has as many as `upper`, or one more */
    struct heap upper;
} RunningMedian;

static void push(struct heap *heap, int value)
{
    int place = ++heap->size;
    for (; place > 1 && value < heap->values[place / 2]; place /= 2)
        heap->values[place] = heap->values[place / 2];
    heap->values[place] = value;
}

static int pop(struct heap *heap)
{
    int *values = heap->values;
    int smallest = values[1];
    int moved = values[heap->size--];
    int place = 1;
    for (int child = 2; child <= heap->size; child = 2 * place) {
        if (child < heap->size && values[child + 1] < values[child])
            child++;
        if (moved <= values[child])
            break;
        values[place] = values[child];
        place = child;
    }
    values[place] = moved;
    return smallest;
}

RunningMedian *runningMedianCreate(void)
{
    return calloc(1, sizeof(RunningMedian));
}

void runningMedianAdd(RunningMedian *numbers, int value)
{
    push(&numbers->lower, -value);
    push(&numbers->upper, -pop(&numbers->lower));
    if (numbers->upper.size > numbers->lower.size)
        push(&numbers->lower, -pop(&numbers->upper));
}

int runningMedianMedian(RunningMedian *numbers)
{
    return -numbers->lower.values[1];
}
