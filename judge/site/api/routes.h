/* Which handler answers a request, and who may ask. */
#pragma once

#include "site/http/reply.h"

typedef enum { FOR_ANYONE, FOR_ACCOUNTS, FOR_HOSTS } RouteAudience;

typedef struct {
    const char *method;
    const char *path; /* a * stands for one part, and ** for all that are left */
    RequestHandler *handler;
    RouteAudience audience;
    bool takes_files; /* so its body may be large */
} Route;

/* Each ends with an empty one. */
extern const Route PAGE_ROUTES[];
extern const Route LOGIN_ROUTES[];
extern const Route PROBLEM_ROUTES[];
extern const Route CLARIFICATION_ROUTES[];
extern const Route SUBMISSION_ROUTES[];
extern const Route HOST_ROUTES[];
extern const Route CLICS_ROUTES[];

/*
 * From the headers alone, with the lock: finds the route, sets the request's captures and viewer,
 * and refuses whoever may not use it.
 */
const Route *routes_admit(HttpRequest *request, const char *method, const char *path,
                          GError **error);

/* Once the body has come, with the lock. Refuses a viewer whose login has ended meanwhile. */
json_t *routes_run(HttpRequest *request, const Route *route, GError **error);
