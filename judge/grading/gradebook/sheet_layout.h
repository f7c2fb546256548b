/* Where things are in each platform's sheet. Only the sheet_*.c files and sheet.c use this. */
#pragma once

#include "grading/gradebook/columns.h"
#include "grading/gradebook/platform.h"

typedef struct SheetPlatform SheetPlatform;

/* A column that could take the marks. */
typedef struct {
    int column;
    char *title;         /* its header without what the platform adds */
    const char *refusal; /* why it cannot take them after all, or NULL */
} MarkColumn;

typedef struct {
    const SheetPlatform *platform;
    PersonColumns people;
    GArray *candidates; /* of MarkColumn */
    int new_column;     /* where one is added; NO_COLUMN if the one candidate is all there is */
    int mark;
    int comment; /* of HTML */
    int submitted;
    int status; /* Moodle's, which tells of drafts and extensions */
    int due;    /* Moodle's, where some students have a date of their own */
    int group;
    CsvRow *points_row; /* Canvas's row of maximums, or NULL */
    double maximum;     /* of the column `mark`; 0 if the sheet states none */
} SheetLayout;

struct SheetPlatform {
    Platform id;
    /* Whether `header` is this platform's. `next` is the row below it, or NULL. */
    bool (*recognise)(const CsvRow *header, const CsvRow *next);
    /* Fills in all of `layout` but `mark` and `maximum`. */
    bool (*find_columns)(CsvTable *table, SheetLayout *layout, GError **error);
    /* The next three may be NULL. */
    bool (*read_maximum)(const CsvTable *table, SheetLayout *layout, GError **error);
    /* Whether `row` is the platform's, and not a student's. */
    bool (*is_platform_row)(const CsvTable *table, const CsvRow *row, const SheetLayout *layout);
    char *(*read_id)(const CsvRow *row, int column);
    const char *const *exact_headers; /* which its import needs in exactly this spelling */
    bool has_byte_order_mark;
    bool refuses_extra_credit;
};

extern const SheetPlatform SHEET_CANVAS;
extern const SheetPlatform SHEET_MOODLE;
extern const SheetPlatform SHEET_BLACKBOARD;
extern const SheetPlatform SHEET_ROSTER;

/* With only the columns that name people. The platform's `find_columns` finds the rest. */
SheetLayout sheet_layout_make(const SheetPlatform *platform, const CsvRow *header);
void sheet_layout_clear(SheetLayout *layout);

/* Takes `title`. */
void sheet_layout_add_candidate(SheetLayout *layout, int column, char *title, const char *refusal);
