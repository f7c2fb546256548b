/* Reading a request's body as it comes, within its limit. */
#pragma once

#include "site/http/request.h"

enum {
    BODY_SMALL_KIB = 64,
    BODY_LARGE_KIB = 2048,
    BODY_COURSEWORK_KIB = 16 * 1024,
    BODY_ARCHIVE_MIB = 512
};

typedef struct {
    GByteArray *bytes;
    size_t limit_kib;
    FILE *archive; /* in place of `bytes`: a file with no name */
} RequestBody;

/* Has the body kept in `folder`, up to BODY_ARCHIVE_MIB. */
bool body_expect_archive(RequestBody *body, const HttpRequest *request, const char *folder,
                         GError **error);

void body_clear(RequestBody *body);

/* Refuses more than the limit, and more than all requests together may hold. */
bool body_append(RequestBody *body, const char *data, size_t size, GError **error);

/* Sets the request's `body`, and also its `archive`, or its `uploads` if `may_be_form`. */
bool body_parse(const RequestBody *body, HttpRequest *request, bool may_be_form, GError **error);
