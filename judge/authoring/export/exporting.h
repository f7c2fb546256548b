/* What the parts of an export hand to each other while the package is put together. */
#pragma once

#include "authoring/export/export_request.h"
#include "base/archive/archive_writer.h"
#include "base/yaml/yaml_writer.h"

typedef struct {
    Engine *engine;
    Problem *problem;
    ExportOptions options;
    bool legacy;
    ArchiveWriter *parcel;
    Exported *result;

    json_t *titles;          /* the problem's name by the language of each statement */
    GHashTable *new_names;   /* Test or Group -> its path under data/ */
    json_t *validator_flags; /* legacy's, where all tests share them; or NULL */
    bool declares_score;     /* legacy's `validation: custom score` */
} Exporting;

/* Fails with "PROBLEM: cannot be exported as FORMAT: …". */
bool exporting_refuse(const Exporting *exporting, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* `name` with what the formats forbid in a file's name replaced. Slashes stay. */
char *exporting_valid_name(const char *name);

/* Adds a file under a valid name. Text gets the line ends that the formats ask for. */
void exporting_add(Exporting *exporting, const char *name, GBytes *content);
void exporting_add_bundle(Exporting *exporting, const char *folder, const Bundle *files);

/* Adds `map` as the file `name` in `folder`, unless it is empty. */
void exporting_add_yaml(Exporting *exporting, const char *folder, const char *name, json_t *map);

/* Adds what is in the folder `source`, if there is one. */
bool exporting_copy_folder(Exporting *exporting, const char *source, const char *target,
                           GError **error);

/* Adds a program that was read from `path`. Returns its name in `folder`. */
char *exporting_add_program(Exporting *exporting, const char *folder, const char *path,
                            const Bundle *files);

/* The name that exporting_add_program gives it. */
char *exporting_program_name(const char *path, const Bundle *files);

/* Whether the example is only a function, which no other judge would know how to call. */
bool exporting_is_function(const Exporting *exporting, const Example *example);

/* Whether the problem's goal is the least score. */
bool exporting_minimises(const Exporting *exporting);

/* The steps, in order. Each fails with JUDGE_ERROR_INPUT. */
bool export_statements(Exporting *exporting, GError **error);
bool export_programs(Exporting *exporting, GError **error); /* validators, grader and include/ */
bool export_check_scoring(Exporting *exporting, GError **error);
bool export_tests(Exporting *exporting, GError **error);
bool export_metadata(Exporting *exporting, GError **error);
bool export_examples(Exporting *exporting, GError **error);

/* For export_tests: adds to `settings` how `group` is scored. Earlier groups have their names. */
void export_scoring(const Exporting *exporting, const Group *group, json_t *settings);
