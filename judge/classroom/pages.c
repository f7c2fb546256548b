#include "classroom/pages.h"

#include "base/file.h"
#include "classroom/listing.h"
#include "classroom/marks.h"
#include "report/html.h"
#include "report/json.h"

FILE_EMBED(PAGE_HEAD, "judge/classroom/web/head.html");
FILE_EMBED(PAGE_STYLE, "judge/classroom/web/style.css");
FILE_EMBED(PAGE_SCRIPT, "judge/classroom/web/class.js");
FILE_EMBED(PAGE_LISTING, "judge/classroom/web/listing.html");
FILE_EMBED(PAGE_PAIR, "judge/classroom/web/pair.html");

enum { TONES = 5 };

GBytes *page_render(const char *template, json_t *values)
{
    static const HtmlPart PARTS[] = {
        {"head", PAGE_HEAD},       {"style", PAGE_STYLE}, {"script", PAGE_SCRIPT},
        {"listing", PAGE_LISTING}, {NULL, NULL},
    };
    GBytes *page = html_render(template, PARTS, values);
    json_decref(values);
    return page;
}

void page_put(json_t *view, const char *key, json_t *value)
{
    json_object_set_new(view, key, value);
}

json_t *page_score(double score)
{
    g_autofree char *text = marks_format(score);
    return json_string(text);
}

json_t *page_student(const Student *student)
{
    Person person = student->person;
    json_t *view = json_object();
    page_put(view, "student", json_from_text(person.name));
    page_put(view, "id", json_from_text(strcmp(person.id, person.name) != 0 ? person.id : ""));
    page_put(view, "page", json_string(student->page));
    return view;
}

json_t *page_resemblance(const Roll *roll, const Resemblance *resemblance)
{
    const Task *task = assignment_task(roll->assignment, resemblance->task);
    json_t *view = json_object();
    page_put(view, "problem", json_from_text(task->name));
    page_put(view, "percent", json_real(round(resemblance->pair.similarity * 100)));
    return view;
}

json_t *page_standing(Standing standing)
{
    static const char *const CLASSES[] = {"none", "CE", "AC", "JE"};
    return json_pack("{ss ss}", "words", standing_name(standing), "code", CLASSES[standing]);
}

static json_t *view_side(const Student *student, int side, const Bundle *files,
                         const GArray *passages)
{
    g_autoptr(GArray) highlights = g_array_new(FALSE, FALSE, sizeof(Highlight));
    for (size_t index = 0; index < passages->len; index++) {
        const Passage *passage = &g_array_index(passages, Passage, index);
        Highlight highlight = {passage->sides[side].file, passage->sides[side].first_line,
                               passage->sides[side].last_line, index % TONES + 1};
        g_array_append_val(highlights, highlight);
    }
    json_t *view = page_student(student);
    page_put(view, "files", listing_make(files, highlights));
    return view;
}

GBytes *page_pair(const Roll *roll, const Resemblance *resemblance, const Bundle *const files[2],
                  const GArray *passages)
{
    Pair pair = resemblance->pair;
    json_t *first = view_side(roll_student(roll, pair.first), 0, files[0], passages);
    json_t *second = view_side(roll_student(roll, pair.second), 1, files[1], passages);
    json_t *view = page_resemblance(roll, resemblance);
    page_put(view, "assignment", json_from_text(roll->assignment->title));
    page_put(view, "sides", json_pack("[oo]", first, second));
    return page_render(PAGE_PAIR, view);
}
