/*
 * A fixed seed for a language's usual random numbers. A file of this folder is loaded before the
 * program, and takes over the seeding. In Java the sources are changed to use it.
 */
#pragma once

#include "language/program.h"

/* Where those files are. No file of a submission begins with a dot. */
#define RANDOM_SEED_FOLDER ".seed"
#define RANDOM_SEED_HEADER RANDOM_SEED_FOLDER "/seed.h"

/* Fails with JUDGE_ERROR_INPUT if the numbers of `language`, or of these files, cannot be fixed. */
bool random_seed_check(const Language *language, const Bundle *files, GError **error);

/* In these, `seed` is a decimal number, or NULL for nothing to be done. */
char *const *random_seed_flags(const char *seed, const Language *language);
void random_seed_add_files(const char *seed, const Language *language, Bundle *files);

/* Before compiling, and then after. */
void random_seed_amend_source(const char *seed, const Language *language, Source *source);
void random_seed_amend_program(const char *seed, Program *program);
