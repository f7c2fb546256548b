#include "list.h"

struct node *list_push(struct node *list, int value)
{
    (void)value;
    return list;
}

struct node *list_remove(struct node *list, int value)
{
    (void)value;
    return list;
}

struct node *list_reverse(struct node *list)
{
    return list;
}

void list_free(struct node *list)
{
    (void)list;
}
