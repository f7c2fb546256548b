/* Reading the files of one attempt, out of its uploads and their archives. */
#pragma once

#include "grading/downloads/download.h"

#define TYPED_TEXT_NAME "a typed text or a link"

typedef struct {
    Bundle *files;
    Bundle *unread; /* documents, pictures, junk and typed text: their names, with no content */
} AttemptFiles;

/* Fails with JUDGE_ERROR_INPUT, in words that are safe to show the student. Clear it even then. */
bool attempt_files_read(AttemptFiles *sent, const Assignment *assignment,
                        const SubmittedAttempt *attempt, GError **error);
void attempt_files_clear(AttemptFiles *sent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AttemptFiles, attempt_files_clear)

/* Whether a file of this name is a document, a picture or the like, and so never read. */
bool attempt_files_is_document(const char *name);
