/* One request, as a route's handler sees it, and the ways to reply. */
#pragma once

#include "server/hall.h"

#include <microhttpd.h>

enum { MAX_CAPTURES = 3 };

typedef struct {
    Hall *hall;
    struct MHD_Connection *connection;
    bool is_secure;
    char *address;
    Account *viewer;              /* NULL for the public */
    char *secret;                 /* the viewer's, when the headers came */
    char *captures[MAX_CAPTURES]; /* what each * of the route's path stood for */
    json_t *body;                 /* an object; a form's fields are in it too */
    Bundle *uploads;              /* a form's files; NULL if the body was no form */

    unsigned status;
    char *location;                /* of what was created, or to go to; may be NULL */
    struct MHD_Response *response; /* set by the calls below that return json_null() */
} Request;

/* Called with the lock. Returns the reply as a new reference, or NULL with `error` set. */
typedef json_t *Handler(Request *request, GError **error);

/* Each is NULL if it is not there. */
const char *request_header(const Request *request, const char *name);
const char *request_argument(const Request *request, const char *name);
const char *request_cookie(const Request *request);
const char *request_text(const Request *request, const char *key);

/* Whether the body has it, as anything but null. */
bool request_has(const Request *request, const char *key);
bool request_flag(const Request *request, const char *key);

/* A capture as an id; 0 if it is none. */
gint64 request_id(const Request *request, size_t capture);

/* An empty object if `succeeded`, and else NULL. */
json_t *reply_done(bool succeeded);

json_t *reply_bytes(Request *request, GBytes *content, const char *type);

/* By the type that `name` suggests. It can run nothing if it is opened as a page. */
json_t *reply_file(Request *request, GBytes *content, const char *name);
json_t *reply_download(Request *request, GBytes *content, const char *name);

/* Sets the login's cookie, or with NULL removes it. */
json_t *reply_cookie(Request *request, const char *cookie);

/* Appends more to `out`, waiting if need be; false at the end. Called with the lock. */
typedef bool StreamNext(void *context, GString *out);

/* Frees `context` with g_free. */
json_t *reply_stream(Request *request, const char *type, StreamNext *next, void *context);

const char *reply_type_of(const char *name);
