/* The numbers in a folder of /proc. It takes nothing from malloc, whose lock may be held. */
#pragma once

#include <stdbool.h>

enum { PROC_LIST_CAPACITY = 128 };

typedef struct {
    int numbers[PROC_LIST_CAPACITY];
    int count;
} ProcList;

/* Fails if there are more than fit. */
bool proc_list_read(const char *folder, ProcList *list);
