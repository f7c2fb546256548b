/* Clarifications: teams' questions, the hosts' answers, and announcements. */
#pragma once

#include "site/contest_state.h"

void clarification_free(Clarification *clarification);
bool clarification_load_all(ContestState *state, GError **error);

typedef struct {
    const char *text;
    const char *problem; /* may be NULL */
    gint64 reply_to;     /* 0 if it is no reply */
    bool to_all;
} ClarificationFields;

/* Only a host may reply. What a host writes that is no reply goes to everyone. */
Clarification *clarification_add(ContestState *state, Account *author, ClarificationFields fields,
                                 GError **error);

/* NULL if it is about no problem. */
const char *clarification_problem_id(const Clarification *clarification);

/* The team that a private answer is for; NULL for any other clarification. */
const Team *clarification_recipient(const Clarification *clarification);

/* `viewer` is NULL for the public. */
bool clarification_is_shown(const ContestState *state, const Clarification *clarification,
                            const Account *viewer);
