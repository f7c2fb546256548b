/* Applies the commands on standard input to one list: push N, remove N, reverse and show. */
#include "list.h"

#include <stdio.h>
#include <string.h>

static void show(const struct node *list)
{
    for (; list; list = list->next) {
        printf("%d -> ", list->value);
    }
    puts("end");
}

int main(void)
{
    struct node *list = NULL;
    char command[16];
    int value = 0;
    while (scanf("%15s", command) == 1) {
        if (strcmp(command, "push") == 0 && scanf("%d", &value) == 1) {
            list = list_push(list, value);
        } else if (strcmp(command, "remove") == 0 && scanf("%d", &value) == 1) {
            list = list_remove(list, value);
        } else if (strcmp(command, "reverse") == 0) {
            list = list_reverse(list);
        } else {
            show(list);
        }
    }
    list_free(list);
    return 0;
}
