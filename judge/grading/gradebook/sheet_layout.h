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
} Layout;

struct SheetPlatform {
    Platform id;
    /* Whether `header` is this platform's. `next` is the row below it, or NULL. */
    bool (*recognise)(const CsvRow *header, const CsvRow *next);
    /* Fills in all of `layout` but `mark` and `maximum`. */
    bool (*lay_out)(CsvTable *table, Layout *layout, GError **error);
    /* The next three may be NULL. */
    bool (*read_maximum)(const CsvTable *table, Layout *layout, GError **error);
    /* Whether `row` is the platform's, and not a student's. */
    bool (*is_own_row)(const CsvTable *table, const CsvRow *row, const Layout *layout);
    char *(*read_id)(const CsvRow *row, int column);
    const char *const *exact_headers; /* which its import wants spelled just so */
    bool has_byte_order_mark;
    bool refuses_extra_credit;
};

extern const SheetPlatform platform_canvas;
extern const SheetPlatform platform_moodle;
extern const SheetPlatform platform_blackboard;
extern const SheetPlatform platform_roster;

/* With only the columns that name people. The platform's `find_columns` finds the rest. */
Layout sheet_layout_make(const SheetPlatform *platform, const CsvRow *header);
void layout_clear(Layout *layout);

/* Takes `title`. */
void layout_add_candidate(Layout *layout, int column, char *title, const char *refusal);
