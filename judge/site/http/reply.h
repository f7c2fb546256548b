/*
 * The ways for a handler to reply with anything but JSON. Each call sets the request's response,
 * and returns what the handler is to return.
 */
#pragma once

#include "site/http/request.h"

json_t *reply_bytes(HttpRequest *request, GBytes *content, const char *type);

/* Takes `text`. If that is NULL, after a failure, so is the result. */
json_t *reply_json_text(HttpRequest *request, GBytes *text);

/* By the type that `name` suggests. It can run nothing if it is opened as a page. */
json_t *reply_file(HttpRequest *request, GBytes *content, const char *name);

/* The same, of `files`. With NULL for those, every name is refused as if it were absent. */
json_t *reply_one_of(HttpRequest *request, const Bundle *files, const char *name, GError **error);

/* To be saved as `name`, which must need no escaping. */
json_t *reply_download(HttpRequest *request, GBytes *content, const char *name);

/* Sets the login's cookie, or with NULL removes it. */
json_t *reply_cookie(HttpRequest *request, const char *cookie);

/* An idle stream writes this often, so that a client which has gone is noticed. */
#define HEARTBEAT_US (15 * G_TIME_SPAN_SECOND)

/* Appends more to `out`, waiting if need be. False at the end, and on failure. */
typedef bool ReplyStreamNext(void *context, GString *out, GError **error);

/* The request lasts as long as the stream does. Frees `context` with g_free. */
json_t *reply_stream(HttpRequest *request, const char *type, ReplyStreamNext *next, void *context);

/* The content type that a file's name suggests. */
const char *reply_type_of(const char *name);
