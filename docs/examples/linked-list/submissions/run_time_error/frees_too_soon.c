/* Frees a node before it has read what follows it. */
#include "list.h"

#include <stdlib.h>

struct node *list_push(struct node *list, int value)
{
    struct node *node = calloc(1, sizeof(struct node));
    node->value = value;
    node->next = list;
    return node;
}

struct node *list_remove(struct node *list, int value)
{
    if (list && list->value == value) {
        struct node *rest = list->next;
        free(list);
        return rest;
    }
    if (list) {
        list->next = list_remove(list->next, value);
    }
    return list;
}

struct node *list_reverse(struct node *list)
{
    if (!list || !list->next) {
        return list;
    }
    struct node *first = list_reverse(list->next);
    list->next->next = list;
    list->next = NULL;
    return first;
}

void list_free(struct node *list)
{
    if (list) {
        struct node *volatile freed = list;
        free(list);
        list_free(freed->next);
    }
}
