#include "list.h"

#include <stdlib.h>

struct node *list_push(struct node *list, int value)
{
    struct node *first = malloc(sizeof *first);
    if (!first) {
        abort();
    }
    *first = (struct node){value, list};
    return first;
}

struct node *list_remove(struct node *list, int value)
{
    struct node **link = &list;
    while (*link && (*link)->value != value) {
        link = &(*link)->next;
    }
    struct node *removed = *link;
    *link = removed ? removed->next : NULL;
    free(removed);
    return list;
}

struct node *list_reverse(struct node *list)
{
    struct node *reversed = NULL;
    while (list) {
        struct node *rest = list->next;
        list->next = reversed;
        reversed = list;
        list = rest;
    }
    return reversed;
}

void list_free(struct node *list)
{
    while (list) {
        struct node *rest = list->next;
        free(list);
        list = rest;
    }
}
