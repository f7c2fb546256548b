/*
 * A format that says no more than judge.yaml can is read by converting it: to a plain problem in
 * the cache, which is then loaded in its place. So the user's folder is never written to.
 */
#pragma once

#include "base/bundle.h"
#include "base/yaml/node.h"

#include <jansson.h>

/* The plain problem's tests. It is empty at first, so that no file of the user's is taken for one.
 */
#define CONVERTED_TESTS "converted-tests"

typedef struct {
    const char *folder; /* the user's */
    const Node
        *own_settings; /* of a judge.yaml there, or empty. Each overrides one of `settings`. */
    Bundle *files;     /* of the plain problem; at first, the folder's less the hidden ones */
    json_t *settings;  /* an object, for its judge.yaml */
} Conversion;

/* Adds to the conversion's `files` and `settings`. Fails with JUDGE_ERROR_INPUT. */
typedef bool Converter(Conversion *conversion, GError **error);

/* The folder of the plain problem. */
char *conversion_run(Converter *convert, const char *folder, GError **error);

/* A file of the user's folder, hidden or not. `path` is a setting that gives its path there. */
GBytes *conversion_read_file(const Conversion *conversion, const Node *path, GError **error);

/* Whether the file is, or is within, a path that the user's own judge.yaml has under `key`. */
bool conversion_is_named_by(const Conversion *conversion, const char *key, const char *name);

/* Adds a file called `name` under `folder` to the plain problem. */
void conversion_put(Conversion *conversion, const char *folder, const char *name, GBytes *content);
void conversion_put_all(Conversion *conversion, const char *folder, const Bundle *files);

/* Reads a file of JSON, however it was saved. Fails with JUDGE_ERROR_INPUT, naming the line. */
json_t *conversion_read_json(const char *path, GError **error);

/* A folder in the cache that holds `files`, which are made from the problem called `shown`. */
char *conversion_store(const Bundle *files, const char *shown, GError **error);
