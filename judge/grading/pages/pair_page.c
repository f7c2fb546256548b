#include "grading/pages/pair_page.h"

#include "base/file.h"
#include "grading/pages/page.h"
#include "grading/pages/source_listing.h"
#include "report/json.h"

FILE_EMBED(PAGE_PAIR, "judge/grading/pages/web/pair.html");

static const char *const SIDE_NAMES[] = {"left", "right"};

static LineHighlight highlight_of(const GArray *passages, size_t index, int side)
{
    const SharedPassage *passage = &g_array_index(passages, SharedPassage, index);
    return (LineHighlight){passage->sides[side].file, passage->sides[side].first_line,
                           passage->sides[side].last_line, index + 1};
}

static json_t *view_side(const Student *student, int side, const Bundle *files,
                         const GArray *passages)
{
    g_autoptr(GArray) highlights = g_array_new(FALSE, FALSE, sizeof(LineHighlight));
    for (size_t index = 0; index < passages->len; index++) {
        LineHighlight highlight = highlight_of(passages, index, side);
        g_array_append_val(highlights, highlight);
    }
    json_t *view = page_author(student);
    page_put(view, "side", json_string(SIDE_NAMES[side]));
    page_put(view, "other_side", json_string(SIDE_NAMES[1 - side]));
    page_put(view, "files", source_listing_make(files, highlights));
    return view;
}

static json_t *view_place(LineHighlight highlight, int side, const Bundle *files)
{
    json_t *view = json_object();
    page_put(view, "side", json_string(SIDE_NAMES[side]));
    page_put(view, "file", json_from_text(bundle_file(files, highlight.file)->name));
    page_put(view, "first_line", json_integer(highlight.first_line));
    page_put(view, "last_line", json_integer(highlight.last_line));
    page_put(view, "is_one_line", json_boolean(highlight.first_line == highlight.last_line));
    return view;
}

static json_t *list_passages(const Bundle *const files[2], const GArray *passages)
{
    json_t *list = json_array();
    for (size_t index = 0; index < passages->len; index++) {
        LineHighlight left = highlight_of(passages, index, 0);
        LineHighlight right = highlight_of(passages, index, 1);
        /* The files were read again, and a folder may have changed since it was marked. */
        if (left.file >= files[0]->len || right.file >= files[1]->len) {
            continue;
        }
        json_t *view = source_listing_view_highlight(&left);
        page_put(view, "places",
                 json_pack("[oo]", view_place(left, 0, files[0]), view_place(right, 1, files[1])));
        json_array_append_new(list, view);
    }
    return list;
}

GBytes *pair_page_render(const ClassList *class_list, const Task *task, SimilarPair pair,
                         const Bundle *const files[2], const GArray *passages)
{
    json_t *first = view_side(class_list_student(class_list, pair.first), 0, files[0], passages);
    json_t *second = view_side(class_list_student(class_list, pair.second), 1, files[1], passages);
    json_t *view = json_object();
    page_put(view, "assignment", json_from_text(class_list->assignment->title));
    page_put(view, "problem", json_from_text(task->name));
    page_put(view, "percent", page_percent(pair.similarity));
    page_put(view, "passages", list_passages(files, passages));
    page_put(view, "sides", json_pack("[oo]", first, second));
    return page_render(PAGE_PAIR, view);
}
