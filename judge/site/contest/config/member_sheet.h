/* A spreadsheet of members: an upload, cells that were pasted, or accounts.csv. */
#pragma once

#include "base/error.h"

enum { MEMBER_SHEET_MAX_KIB = 1024 };

/* Unless it has a `fault`, its texts are valid, and no earlier row has its name or its username. */
typedef struct {
    int line;
    char *name;
    char *username;
    bool is_username_made; /* from the name, and so perhaps the same as another row's */
    char *password;        /* this and the next two may be NULL */
    char *team_name;
    char *fault; /* why it cannot be used; never quotes a password */
    bool is_host;
} MemberSheetRow;

typedef struct {
    GPtrArray *rows;           /* of MemberSheetRow */
    GPtrArray *used_columns;   /* of char: their headers */
    GPtrArray *unused_columns; /* likewise */
    int header_line;
} MemberSheet;

/*
 * `name` is for messages. Fails with JUDGE_ERROR_INPUT if it is not a table of members at all, or
 * has more than MAX_ACCOUNTS.
 */
MemberSheet *member_sheet_parse(const char *name, GBytes *content, GError **error);
void member_sheet_free(MemberSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MemberSheet, member_sheet_free)

/* Does nothing if the row has a fault already. */
void member_sheet_refuse(MemberSheetRow *row, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "José O'Neil" gets jose.oneil. It is empty for a name without a letter or a digit. */
char *member_sheet_make_username(const char *name);
