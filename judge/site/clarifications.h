/* Clarifications: teams' questions, the hosts' answers, and announcements. */
#pragma once

#include "site/contest_state.h"

void note_free(Note *note);
bool notes_load(ContestState *hall, GError **error);

typedef struct {
    const char *text;
    const char *problem; /* may be NULL */
    gint64 reply_to;     /* 0 if it is no reply */
    bool to_all;
} NoteFields;

/* Only a host may reply. What a host writes that is no reply goes to everyone. */
Note *notes_add(ContestState *hall, Account *author, NoteFields fields, GError **error);

/* The team that a private answer is for; NULL for any other note. */
const Team *note_recipient(const Note *note);

/* `viewer` is NULL for the public. */
bool note_is_shown(const ContestState *hall, const Note *note, const Account *viewer);
