/* What is known of each file of a project: what it seems to do, and which others it uses. */
#pragma once

#include "language/project/dependencies.h"
#include "language/project/traits.h"

/* A source or a header. */
typedef struct {
    const BundleFile *file;
    const Language *language; /* NULL for a header */
    Syntax syntax;
    SourceTraits traits;
    bool is_included;
    bool is_candidate;

    /* These take the other files into account. */
    bool may_start;
    bool takes_input;
    bool is_edited;
    bool only_greets; /* it says hello, reads nothing and uses no other source */
    bool is_template; /* it only greets or does nothing, and takes no input */
    bool is_driver;   /* it is included, uses a source of the author's, and nothing uses it */
} ProjectFile;

typedef struct {
    ProjectFile *files;
    size_t count;
    Dependencies *dependencies;
    bool has_driver;
} Project;

/* `files` holds those of `included` too. That and `starter` may be NULL. */
void project_files_read(Project *project, const Languages *languages, const Bundle *files,
                        const Bundle *included, const Bundle *starter);
void project_files_clear(Project *project);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Project, project_files_clear)

/* Whether `user` uses any of `files`. */
bool project_files_uses_any(const Project *project, const ProjectFile *user, const Bundle *files);
