/* Clarifications: teams' questions, the hosts' answers, and announcements. */
#pragma once

#include "server/hall.h"

void note_free(Note *note);
bool notes_load(Hall *hall, GError **error);

typedef struct {
    const char *text;
    const char *problem; /* may be NULL */
    gint64 reply_to;     /* 0 if it is no reply */
    bool to_all;
} NoteFields;

/* Only a host may reply. What a host writes that is no reply goes to everyone. */
Note *notes_add(Hall *hall, Account *author, NoteFields fields, GError **error);

/* The team that a private answer is for; NULL for any other note. */
const Team *note_recipient(const Note *note);

/* `viewer` is NULL for the public. */
bool note_is_shown(const Hall *hall, const Note *note, const Account *viewer);
