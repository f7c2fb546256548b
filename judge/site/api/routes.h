/*
 * Which handler answers a request, and who may ask. A contest's pages and their routes are under
 * /contests/ID, and for a contest's folder also at the top. A path here is without that prefix.
 */
#pragma once

#include "site/http/reply.h"

/*
 * Whatever a host changes through a route FOR_HOSTS is logged. The last three are of the course
 * that the path's first * names, and of the assignment too if it begins with ASSIGNMENT_PATH.
 */
typedef enum {
    FOR_ANYONE,
    FOR_ACCOUNTS,
    FOR_HOSTS,
    FOR_COURSE,
    FOR_STAFF,
    FOR_TEACHERS,
} RouteAudience;

#define COURSE_PATH "/ui/courses/*"
#define ASSIGNMENT_PATH COURSE_PATH "/assignments/*"

enum {
    ROUTE_IN_CONTEST = 1,    /* it needs a contest; any other route may have one or not */
    ROUTE_FOR_SITES = 2,     /* a contest's folder does not have it */
    ROUTE_TAKES_FILES = 4,   /* so its body may be large */
    ROUTE_TAKES_ARCHIVE = 8, /* its body is one, which is kept on the disk */
    ROUTE_IS_STATIC = 16,    /* it is the same for every viewer and contest, so neither is read */
    ROUTE_IS_LONG_LIST = 32, /* its handler holds the site's listing_lock */
    ROUTE_ONLY_READS = 64,   /* although it is no GET; so it is not logged */
    ROUTE_TAKES_LARGE_FILES = 128, /* so its body may be larger still */
    ROUTE_MAKES_ASSIGNMENT = 256,  /* so the one that it names need not exist */
};

typedef struct {
    const char *method;
    const char *path; /* a * stands for one part, and ** for all that are left */
    RequestHandler *handler;
    RouteAudience audience;
    unsigned flags;
} Route;

/* Each ends with an empty one. */
extern const Route PAGE_ROUTES[];
extern const Route LOGIN_ROUTES[];
extern const Route PROBLEM_ROUTES[];
extern const Route CLARIFICATION_ROUTES[];
extern const Route SUBMISSION_ROUTES[];
extern const Route HOST_ROUTES[];
extern const Route RESOLVER_ROUTES[];
extern const Route MEMBER_ROUTES[];
extern const Route TEAM_ROUTES[];
extern const Route BACKUP_ROUTES[];
extern const Route LOG_ROUTES[];
extern const Route SEASON_ROUTES[];
extern const Route LIBRARY_ROUTES[];
extern const Route CONTEST_ROUTES[];
extern const Route COURSE_ROUTES[];
extern const Route ASSIGNMENT_ROUTES[];
extern const Route STUDENT_ROUTES[];
extern const Route MARKING_ROUTES[];
extern const Route EXCHANGE_ROUTES[];
extern const Route CLICS_ROUTES[];

/*
 * From the headers alone: finds the route, sets the request's captures and its access, and refuses
 * whoever may not use it.
 */
const Route *routes_admit(HttpRequest *request, const char *method, const char *path,
                          GError **error);

/*
 * Once the body has come, which is the request's time. Refuses a viewer whose login has ended
 * meanwhile.
 */
json_t *routes_run(HttpRequest *request, const Route *route, GError **error);
