/*
 * What `verify` keeps in the cache from one run to the next: the checks that validators passed,
 * and the verdicts that were as expected. Nothing that failed is kept, so it is always tried again.
 * Any number of threads may use one memory.
 */
#pragma once

#include "engine/job.h"

typedef struct Memory Memory;

/* A `fresh` one recalls nothing, but still keeps. One for remote workers does neither. */
Memory *memory_new(const Engine *engine, bool fresh);
void memory_free(Memory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_free)

/* Starts a key with what any result depends on: the judge, the machine and its languages. */
GChecksum *memory_start_key(const Memory *memory, const Problem *problem, const char *purpose);

/* In all of these, a NULL `key` is one under which nothing is recalled or kept. */
bool memory_has_passed(const Memory *memory, const char *key);
void memory_keep_check(const Memory *memory, const char *key, bool passed);

/* `hash` is the problem's, which says whether its time limit is known. NULL if it is unreadable. */
char *memory_verdict_key(const Memory *memory, const Problem *problem, const char *hash,
                         const Example *example, JobOptions options);

/* NULL unless there is one that settles what is now expected of the example. */
Verdict *memory_recall_verdict(const Memory *memory, const char *key, const Problem *problem,
                               const Example *example);

/* A NULL `verdict` forgets the one that was there. */
void memory_keep_verdict(const Memory *memory, const char *key, const Verdict *verdict);
