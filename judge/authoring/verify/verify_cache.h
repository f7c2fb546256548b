/*
 * What `verify` keeps in the cache from one run to the next: the checks that validators passed,
 * and the verdicts that were as expected. Nothing that failed is kept, so it is always tried again.
 * Any number of threads may use one cache.
 */
#pragma once

#include "engine/job.h"

typedef struct VerifyCache VerifyCache;

/* A `fresh` one recalls nothing, but still keeps. One for remote workers does neither. */
VerifyCache *verify_cache_new(const Engine *engine, bool fresh);
void verify_cache_free(VerifyCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VerifyCache, verify_cache_free)

/*
 * Starts a key with what any result depends on: the judge, the machine and the validators'
 * limits.
 */
GChecksum *verify_cache_start_key(const VerifyCache *cache, const Problem *problem,
                                  const char *purpose);

/* Adds a validator that has been built, and its toolchain. */
void verify_cache_add_tool(const VerifyCache *cache, const Tool *tool, GChecksum *key);

/* In all of these, a NULL `key` is one under which nothing is recalled or kept. */
bool verify_cache_has_passed(const VerifyCache *cache, const char *key);
void verify_cache_keep_check(const VerifyCache *cache, const char *key, bool passed);

/* The engine's key (verdict_key.h), for this machine alone. NULL if the example is unreadable. */
char *verify_cache_verdict_key(const VerifyCache *cache, const Problem *problem,
                               const Example *example, JobOptions options);

/* NULL unless there is one that settles what is now expected of the example. */
Verdict *verify_cache_recall_verdict(const VerifyCache *cache, const char *key,
                                     const Problem *problem, const Example *example);

/* A NULL `verdict` forgets the one that was there. */
void verify_cache_keep_verdict(const VerifyCache *cache, const char *key, const Verdict *verdict);
