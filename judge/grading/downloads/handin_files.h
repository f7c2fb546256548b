/* Reading the files of one attempt, out of its uploads and their archives. */
#pragma once

#include "grading/downloads/download.h"

typedef struct {
    Bundle *files;
    Bundle *unread; /* documents, pictures, junk and typed text: their names, with no content */
} HandinFiles;

/* Fails with JUDGE_ERROR_INPUT, in words that are safe to show the student. Clear it even then. */
bool handin_files_read(HandinFiles *sent, const Assignment *assignment, const Handin *handin,
                       GError **error);
void handin_files_clear(HandinFiles *sent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HandinFiles, handin_files_clear)

/* Whether a file of this name is a document, a picture or the like, and so never read. */
bool handin_files_is_document(const char *name);
