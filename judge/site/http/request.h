/* One request, as a route's handler sees it. reply.h has the ways to answer it. */
#pragma once

#include "site/contest/access.h"
#include "site/course/course_access.h"

#include <microhttpd.h>

enum { MAX_CAPTURES = 4 };

typedef struct {
    Access access;
    CourseAccess course_access; /* for a route of a course */
    struct MHD_Connection *connection;
    bool is_secure; /* as the client sees it, like the next two, even through a proxy */
    char *address;
    char *authority;              /* the server's name and port; may be NULL */
    char *captures[MAX_CAPTURES]; /* what each * of the route's path stood for */
    json_t *body;                 /* an object; a form's fields are in it too */
    Bundle *uploads;              /* a form's files; NULL if the body was no form */
    GBytes *archive;              /* the body, for a route that takes one */

    unsigned status;
    char *location;                /* of what was created, or to go to; may be NULL */
    struct MHD_Response *response; /* NULL if the handler's JSON is the reply */
} HttpRequest;

/* Returns the reply as a new reference, or NULL with `error` set. */
typedef json_t *RequestHandler(HttpRequest *request, GError **error);

/* Each is NULL if it is not there. */
const char *request_header(const HttpRequest *request, const char *name);
const char *request_argument(const HttpRequest *request, const char *name);
const char *request_cookie(const HttpRequest *request);
const char *request_text(const HttpRequest *request, const char *key);

char *request_cookie_name(const HttpRequest *request);

/* Whether the body has it, as anything but null. */
bool request_has(const HttpRequest *request, const char *key);
bool request_flag(const HttpRequest *request, const char *key);

/* Whether the query has `name=true`. */
bool request_switch(const HttpRequest *request, const char *name);

/* The query's `file`, made safe for messages. */
char *request_file_name(const HttpRequest *request);

/* The body's `base64`, decoded. */
GBytes *request_sent_file(const HttpRequest *request);

/* A capture as an id; 0 if it is none. */
gint64 request_id(const HttpRequest *request, size_t capture);
