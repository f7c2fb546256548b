/* One language: its entry in languages.yaml, and which files are its sources. */
#pragma once

#include "base/pattern.h"

typedef enum {
    LAYOUT_PLAIN,
    LAYOUT_JAVA, /* files are named after their public class, and the entry is a class */
    LAYOUT_GO,   /* a module is placed by its name, and only the main package is named */
} SourceLayout;

/* docs/languages.md says what each field means. Lists and patterns that are not set are NULL. */
typedef struct {
    char *id;
    char *name;
    GStrv aliases;
    GStrv extensions;
    Pattern *sign;
    char *package;
    char *install;
    GStrv version;
    bool utf8;
    Pattern *declares_encoding;
    SourceLayout layout;
    char *other_extension;
    Pattern *other_extension_sign;
    Pattern *entry_sign;
    GStrv compile;
    GStrv many_tests_flags;
    GStrv keep;
    GStrv keep_writable;
    char *warm_up;
    GStrv warm_files;
    char *precompiled_header;
    GStrv run;
    GStrv environment;
    unsigned heap_reserve_mib;
    GStrv roots;
    GStrv harmless_calls;
    GStrv out_of_memory;
    GStrv out_of_input;
    unsigned out_of_input_status;
    Pattern *slow_imports;
    bool needs_terminal;
    bool forks;
    bool uncommon;
    GStrv dialogue_environment;
    char *probe;
    bool is_found_elsewhere; /* by toolchain_search.h, and not in the system's folders */
    char *settings_digest;   /* of its entry, and of the user's changes to that */
} Language;

/* Of Language, in the table's order. */
typedef GPtrArray Languages;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Languages, g_ptr_array_unref)

/* Whether a file of this name is a source in `language`. */
bool language_claims(const Language *language, const char *file_name);

bool language_is_c_or_cpp(const Language *language);
