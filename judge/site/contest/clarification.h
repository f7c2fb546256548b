/* Clarifications: teams' questions, the hosts' answers, and announcements. */
#pragma once

#include "site/contest/access.h"

typedef struct {
    gint64 id;
    char *from_team_id; /* NULL for a host */
    char *author;
    gint64 reply_to;     /* 0 if it is no reply */
    bool shows_question; /* the viewer may see the one that it replies to */
    char *to_team_id;    /* of a private answer; otherwise NULL */
    char *problem;       /* may be NULL */
    char *text;
    gint64 time_ms;
    bool is_answered;
} Clarification;

/* Of Clarification: those with an id between `after` and `before` that the viewer may see. */
GPtrArray *clarification_list(const Access *access, gint64 after, gint64 before, GError **error);

typedef struct {
    const char *text;
    const char *problem; /* may be NULL */
    gint64 reply_to;     /* 0 if it is no reply */
    bool to_all;
} ClarificationFields;

/*
 * Returns its id, or 0 on failure. Only a host may reply. What a host writes that is no reply goes
 * to everyone.
 */
gint64 clarification_add(Access *access, ClarificationFields fields, GError **error);
