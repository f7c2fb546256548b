/* A Kattis package while it is being put together, and the ways of adding files to it. */
#pragma once

#include "authoring/export/export_request.h"
#include "base/archive/archive_writer.h"
#include "base/yaml/yaml_writer.h"

typedef struct {
    Engine *engine;
    Problem *problem;
    ExportOptions options;
    bool legacy;
    bool for_domjudge; /* and then `legacy` is set too */
    ArchiveWriter *files;
    ExportResult *result;

    json_t *titles;            /* the problem's name by the language of each statement */
    GHashTable *new_names;     /* Test or Group -> its path under data/ */
    json_t *validator_flags;   /* legacy's, where all tests share them; or NULL */
    bool declares_score;       /* legacy's `validation: custom score` */
    bool adapter_gives_scores; /* see export_adapter.h */
} KattisPackage;

/* Fails with "PROBLEM: cannot be exported as FORMAT: …". */
bool kattis_package_refuse(const KattisPackage *package, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* `name` with what the formats forbid in a file's name replaced. Slashes stay. */
char *kattis_package_valid_name(const char *name);

/* Adds a file under a valid name. Text gets the line ends that the formats ask for. */
void kattis_package_add(KattisPackage *package, const char *name, GBytes *content);
void kattis_package_add_bundle(KattisPackage *package, const char *folder, const Bundle *files);

/* Adds `map` as the file `name` in `folder`, unless it is empty. */
void kattis_package_add_yaml(KattisPackage *package, const char *folder, const char *name,
                             json_t *map);

/* Adds what is in the folder `source`, if there is one. */
bool kattis_package_copy_folder(KattisPackage *package, const char *source, const char *target,
                                GError **error);

/* Adds a program that was read from `path`. Returns its name in `folder`. */
char *kattis_package_add_program(KattisPackage *package, const char *folder, const char *path,
                                 const Bundle *files);

/* Whether that adds it as a file, and not as a folder. */
bool kattis_package_is_one_file(const char *path, const Bundle *files);

/* The name that kattis_package_add_program gives it. */
char *kattis_package_program_name(const char *path, const Bundle *files);

/* Whether the example is only a function, which no other judge would know how to call. */
bool kattis_package_is_function(const KattisPackage *package, const Example *example);

/* Whether the package will have scores. DOMjudge has none. */
bool kattis_package_is_scored(const KattisPackage *package);

/* Whether the problem's goal is the least score. */
bool kattis_package_minimises(const KattisPackage *package);

/* 2025-09 does not declare whether a validator gives scores; only its source can tell. */
bool kattis_package_validator_mentions(const KattisPackage *package, const char *word);
