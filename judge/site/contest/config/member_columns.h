/* What the columns of a spreadsheet of members hold, by their headers. */
#pragma once

#include "grading/gradebook/columns.h"

typedef enum {
    MEMBER_COLUMN_NAME,
    MEMBER_COLUMN_GIVEN_NAME,
    MEMBER_COLUMN_FAMILY_NAME,
    MEMBER_COLUMN_USERNAME,
    MEMBER_COLUMN_EMAIL,
    MEMBER_COLUMN_PASSWORD,
    MEMBER_COLUMN_TEAM,
    MEMBER_COLUMN_ROLE,
    MEMBER_COLUMN_COUNT
} MemberColumn;

typedef struct {
    int at[MEMBER_COLUMN_COUNT]; /* each may be NO_COLUMN */
    bool is_from_canvas;
} MemberColumns;

MemberColumns member_columns_find(const CsvRow *header);
bool member_columns_use(const MemberColumns *columns, int column);

/* A CsvRateHeader. */
int member_columns_rate_header(const CsvRow *row, const CsvRow *next);
