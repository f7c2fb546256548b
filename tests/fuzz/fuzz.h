/*
 * The fuzz targets, and what they share. A target hands an input to the readers of one kind of
 * text, and aborts if what must always hold does not. It runs no program, opens no network socket,
 * and writes only in a scratch folder. libfuzzer.c and replay.c are the two ways to call one.
 */
#pragma once

#include "language/languages.h"
#include "parts.h"

typedef void FuzzTarget(const Parts *parts);

FuzzTarget fuzz_archive;
FuzzTarget fuzz_classroom;
FuzzTarget fuzz_cluster;
FuzzTarget fuzz_coderunner;
FuzzTarget fuzz_compare;
FuzzTarget fuzz_converted;
FuzzTarget fuzz_course;
FuzzTarget fuzz_feed;
FuzzTarget fuzz_plan;
FuzzTarget fuzz_problem;
FuzzTarget fuzz_request;
FuzzTarget fuzz_site;
FuzzTarget fuzz_source;
FuzzTarget fuzz_statement;
FuzzTarget fuzz_submission;
FuzzTarget fuzz_wire;

/* Once, before all else: makes the scratch folder, and makes GLib's warnings fatal. */
void fuzz_begin(void);

/* Exits if there is none of this name. */
FuzzTarget *fuzz_find_target(const char *name);
void fuzz_run(FuzzTarget *target, const char *input, size_t size);

const Languages *fuzz_languages(void);

/* The path of an empty folder of this name in the scratch folder. */
char *fuzz_fresh_folder(const char *name);

/* So that what is remembered of one input does not answer for the next, or fill the disk. */
void fuzz_empty_cache(void);

/* Returns the file's path. One that cannot be made, such as a file under a file, is left out. */
char *fuzz_write(const char *folder, const char *name, GBytes *content);

/* Writes the files of `parts`, which is a text in the form that parts.h describes. */
void fuzz_write_parts(const char *folder, const char *parts);

/* By its name, or by a path in its YAML. A teacher's file may do so; a fuzzer's must not. */
bool fuzz_may_lead_out(const BundleFile *file);

/* Prints how far an input got, if $FUZZ_SHOW is set. That helps in writing a seed. */
void fuzz_show(const char *step, const char *text);

/* Checks that there is an error, with a message, exactly if the call has not `succeeded`. */
void fuzz_check_outcome(bool succeeded, const GError *error);

/* The same, where a failure must count as the user's and never as the judge's. */
void fuzz_check_users_outcome(bool succeeded, const GError *error);

/* Checks that `text`, which may be NULL, is UTF-8. */
void fuzz_check_utf8(const char *text);
