#include "grading/gradebook/sheet_layout.h"

static void clear_candidate(void *candidate)
{
    g_free(((MarkColumn *)candidate)->title);
}

SheetLayout sheet_layout_make(const SheetPlatform *platform, const CsvRow *header)
{
    SheetLayout layout = {
        .platform = platform,
        .people = columns_find_people(header),
        .candidates = g_array_new(false, false, sizeof(MarkColumn)),
        .comment = NO_COLUMN,
        .submitted = NO_COLUMN,
        .status = NO_COLUMN,
        .due = NO_COLUMN,
        .group = NO_COLUMN,
        .mark = NO_COLUMN,
    };
    g_array_set_clear_func(layout.candidates, clear_candidate);
    return layout;
}

void sheet_layout_add_candidate(SheetLayout *layout, int column, char *title, const char *refusal)
{
    MarkColumn candidate = {.column = column, .refusal = refusal};
    candidate.title = title;
    g_array_append_val(layout->candidates, candidate);
}

void sheet_layout_clear(SheetLayout *layout)
{
    g_clear_pointer(&layout->candidates, g_array_unref);
}
