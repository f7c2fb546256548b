#include "grading/pages/page.h"

#include "base/file.h"
#include "grading/marks/points.h"
#include "report/html.h"
#include "report/json.h"

FILE_EMBED(PAGE_HEAD, "judge/grading/pages/web/head.html");
FILE_EMBED(PAGE_STYLE, "judge/grading/pages/web/style.css");
FILE_EMBED(PAGE_CLASS_SCRIPT, "judge/grading/pages/web/class.js");
FILE_EMBED(PAGE_PAIR_SCRIPT, "judge/grading/pages/web/pair.js");
FILE_EMBED(PAGE_LISTING, "judge/grading/pages/web/listing.html");
FILE_EMBED(PAGE_STUDENTS, "judge/grading/pages/web/students.html");
FILE_EMBED(PAGE_SIMILAR, "judge/grading/pages/web/similar.html");
FILE_EMBED(PAGE_PAIR_ROW, "judge/grading/pages/web/pair_row.html");

GBytes *page_render(const char *template, json_t *values)
{
    static const HtmlPart PARTS[] = {
        {"head", PAGE_HEAD},
        {"style", PAGE_STYLE},
        {"class_script", PAGE_CLASS_SCRIPT},
        {"pair_script", PAGE_PAIR_SCRIPT},
        {"students", PAGE_STUDENTS},
        {"similar", PAGE_SIMILAR},
        {"pair_row", PAGE_PAIR_ROW},
        {"listing", PAGE_LISTING},
        {NULL, NULL},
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
    g_autofree char *text = points_format(score);
    return json_string(text);
}

json_t *page_percent(double share)
{
    return json_integer(lround(share * 100));
}

static json_t *view_person(const Student *student, Person person)
{
    json_t *view = json_object();
    page_put(view, "student", json_from_text(person.name));
    page_put(view, "id", json_from_text(strcmp(person.id, person.name) != 0 ? person.id : ""));
    page_put(view, "page", json_string(student->page));
    return view;
}

json_t *page_student(const Student *student)
{
    return view_person(student, student->person);
}

json_t *page_author(const Student *student)
{
    return view_person(student, student_author(student));
}

json_t *page_status(MarkStatus status)
{
    static const char *const CLASSES[] = {"none", "CE", "AC", "JE"};
    return json_pack("{ss ss}", "words", mark_status_name(status), "code", CLASSES[status]);
}
