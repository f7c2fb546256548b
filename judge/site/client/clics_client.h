/*
 * A client of a contest server's CLICS API. It signs in with what ~/.netrc has for the host, and
 * asks at the terminal if the server wants more. It follows no redirects, so a password goes only
 * to the address that the user gave.
 */
#pragma once

#include "base/bundle.h"

#include <jansson.h>

typedef struct ClicsClient ClicsClient;

/* `url` is the server's, with or without "/api". `ca_path` may be NULL. Nothing is sent yet. */
ClicsClient *clics_client_new(const char *url, const char *ca_path, GError **error);
void clics_client_free(ClicsClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClicsClient, clics_client_free)

/* The id of the contest that the URL names, as in /contests/ID/; or NULL. */
const char *clics_client_contest(const ClicsClient *client);

/*
 * The array at `path` under the API, as a new reference. Fails with JUDGE_ERROR_SYSTEM if the
 * server is at fault, and with JUDGE_ERROR_INPUT if it refuses or cannot be reached.
 */
json_t *clics_client_list(ClicsClient *client, const char *path, GError **error);

/*
 * Posts a form of `fields` (name, value, …, NULL) with `files` as "code[]", and returns the object
 * that this made, which has an "id". Fails as above.
 */
json_t *clics_client_post(ClicsClient *client, const char *path, char *const *fields,
                          const Bundle *files, GError **error);

/*
 * The object at `path` under the top of a site of `judge serve`, to which `body` is posted unless
 * it is NULL. Doing that twice must do no harm. Fails as above.
 */
json_t *clics_client_ask_site(ClicsClient *client, const char *path, const json_t *body,
                              GError **error);

/* Whether the last request failed in a way that may pass, as when the server restarts. */
bool clics_client_may_recover(const ClicsClient *client);
