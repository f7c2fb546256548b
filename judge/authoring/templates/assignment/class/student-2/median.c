#include <stdio.h>
#include <stdlib.h>

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

int main(void)
{
    int count;
    scanf("%d", &count);
    int numbers[10];
    for (int index = 0; index < count; index++) {
        scanf("%d", &numbers[index]);
    }
    qsort(numbers, count, sizeof *numbers, compare);
    printf("%g\n", (numbers[(count - 1) / 2] + numbers[count / 2]) / 2.0);
    return 0;
}
