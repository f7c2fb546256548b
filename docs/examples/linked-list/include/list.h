#pragma once

/* The empty list is NULL. Each function that changes a list returns its new first node. */
struct node {
    int value;
    struct node *next;
};

struct node *list_push(struct node *list, int value);

/* Removes the first node that holds `value`, if there is one. */
struct node *list_remove(struct node *list, int value);

struct node *list_reverse(struct node *list);
void list_free(struct node *list);
