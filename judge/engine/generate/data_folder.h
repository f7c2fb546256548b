/*
 * Changing the generated files of a data folder, so that an interruption at any point leaves no
 * partial test, and no file of the user's is lost.
 */
#pragma once

#include "problem/generated_record.h"

typedef struct DataFolder DataFolder;

/* A new version of one file. */
typedef struct {
    const char *name; /* from the folder */
    const char *recipe;
    const char *digest;
    int fd; /* -1: leave this file as it is */
} NewFile;

/* Makes the folder if need be, and waits until no other judge is changing it. */
DataFolder *data_folder_open(const char *folder, GError **error);
void data_folder_free(DataFolder *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DataFolder, data_folder_free)

/* Not to be used while other threads are storing. */
GeneratedRecord *data_folder_record(const DataFolder *data);

/* Stores a test. A file that was edited is kept, with ".edited" added to its name. Thread-safe. */
bool data_folder_store(DataFolder *data, NewFile input, NewFile answer, GError **error);

/* Removes the judge's own files whose names are not in `wanted`, and tidies the record. */
bool data_folder_finish(DataFolder *data, GHashTable *wanted, GError **error);
