/* A file that a teacher has sent, put on the disk for the code of `judge grade` to read. */
#pragma once

#include "site/course/course.h"

typedef struct {
    char *folder; /* a scratch folder that goes with it */
    char *path;
    char *name; /* as the teacher knows it */
} SentFile;

/* Clear it even after a failure. */
bool sent_file_save(SentFile *sent, const Site *site, const char *name, GBytes *content,
                    GError **error);
void sent_file_clear(SentFile *sent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SentFile, sent_file_clear)

/*
 * Rewords for the site what that code has said, without the server's paths and the command's flags:
 * the error, if there is one, and the `warnings` of `reply`, which may be NULL. Returns `reply`.
 */
json_t *sent_file_reword(const SentFile *sent, json_t *reply, GError **error);
