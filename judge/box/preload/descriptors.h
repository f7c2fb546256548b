/*
 * A fork shares open files and shared mappings, through which one copy could reach the next. So
 * each copy opens the server's files anew, and a server that has anything else gives up.
 */
#pragma once

#include <stdbool.h>

/* Fails unless all but the standard streams can be opened anew. */
bool descriptors_record(void);

bool descriptors_reopen(void);
