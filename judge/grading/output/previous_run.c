#include "grading/output/previous_run.h"

#include "base/text.h"
#include "report/json.h"

enum { DIGEST_DIGITS = 16 };

/* Fewer students may well all have sent new work for the same assignment. */
enum { LEAST_SUBMISSIONS = 3 };

struct PreviousRun {
    char *folder;
    json_t *record; /* NULL if there is none */
    json_t *pages;
};

PreviousRun *previous_run_read(const char *folder)
{
    json_t *record = folder ? output_folder_read_class(folder) : NULL;
    json_t *pages = json_object_get(record, "pages");
    PreviousRun *previous = g_new(PreviousRun, 1);
    *previous = (PreviousRun){g_strdup(folder), record,
                              json_is_object(pages) ? json_incref(pages) : json_object()};
    return previous;
}

void previous_run_free(PreviousRun *previous)
{
    g_free(previous->folder);
    json_decref(previous->record);
    json_decref(previous->pages);
    g_free(previous);
}

static bool has_text(const json_t *list, const char *text)
{
    for (size_t index = 0; index < json_array_size(list); index++) {
        if (g_strcmp0(json_string_value(json_array_get(list, index)), text) == 0) {
            return true;
        }
    }
    return false;
}

/* A folder without a record has the title only in its class page. NULL if it has none. */
static char *read_title_from_page(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, CLASS_PAGE, NULL);
    g_autofree char *page = NULL;
    if (!g_file_get_contents(path, &page, NULL, NULL)) {
        return NULL;
    }
    const char *start = strstr(page, "<title>");
    if (!start) {
        return NULL;
    }
    start += strlen("<title>");
    const char *end = strstr(start, "</title>");
    return end ? g_strndup(start, end - start) : NULL;
}

static char *compare_with_page(const char *folder, const Assignment *assignment)
{
    g_autofree char *title = read_title_from_page(folder);
    g_autofree char *inert = text_inert(assignment->title, -1);
    g_autofree char *escaped = g_markup_escape_text(inert, -1);
    return title && strcmp(title, escaped) != 0 ? g_strdup_printf("for \"%s\"", title) : NULL;
}

static bool shares_a_problem(const json_t *names, const Assignment *assignment)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        json_auto_t *name = json_from_text(assignment_task(assignment, index)->name);
        if (has_text(names, json_string_value(name))) {
            return true;
        }
    }
    return false;
}

/*
 * Whether at most a quarter of the earlier submissions are in this download. A few may be the same
 * by chance, as untouched starter code is.
 */
static bool has_other_submissions(const json_t *digests, const Download *download)
{
    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < json_array_size(digests); index++) {
        g_hash_table_add(earlier, (char *)json_string_value(json_array_get(digests, index)) ?: "");
    }
    size_t count = g_hash_table_size(earlier);
    size_t found = 0;
    if (json_array_size(digests) < LEAST_SUBMISSIONS) {
        return false;
    }
    for (size_t index = 0; index < download->submitters->len && 4 * found <= count; index++) {
        g_autofree char *digest = submitter_digest(download->submitters->pdata[index]);
        g_autofree char *start = g_strndup(digest, DIGEST_DIGITS);
        found += start && g_hash_table_remove(earlier, start);
    }
    return 4 * found <= count;
}

char *previous_run_describe_difference(const PreviousRun *previous, const Assignment *assignment,
                                       const Download *download)
{
    const json_t *title = json_object_get(previous->record, "title");
    const json_t *digests = json_object_get(previous->record, "submissions");
    json_auto_t *own_title = json_from_text(assignment->title);
    if (!json_is_string(title)) {
        return compare_with_page(previous->folder, assignment);
    }
    if (!json_equal(title, own_title)) {
        return g_strdup_printf("for \"%s\"", json_string_value(title));
    }
    if (!shares_a_problem(json_object_get(previous->record, "problems"), assignment)) {
        return g_strdup("for other problems");
    }
    if (has_other_submissions(digests, download)) {
        return g_strdup("for other submissions");
    }
    return NULL;
}

const char *previous_run_page_owner(const PreviousRun *previous, const char *page)
{
    return json_string_value(json_object_get(previous->pages, page));
}

void previous_run_reserve_page(PreviousRun *previous, const char *page, const char *owner)
{
    if (!previous_run_page_owner(previous, page)) {
        json_object_set_new(previous->pages, page, json_string(owner));
    }
}

bool previous_run_write(const PreviousRun *previous, const Assignment *assignment,
                        const GPtrArray *digests, OutputFolder *output, GError **error)
{
    json_t *problems = json_array();
    json_t *submissions = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        json_array_append_new(problems, json_from_text(assignment_task(assignment, index)->name));
    }
    for (size_t index = 0; index < digests->len; index++) {
        if (digests->pdata[index]) {
            json_array_append_new(submissions, json_stringn(digests->pdata[index], DIGEST_DIGITS));
        }
    }
    json_auto_t *record =
        json_pack("{so so so sO}", "title", json_from_text(assignment->title), "problems", problems,
                  "submissions", submissions, "pages", previous->pages);
    return output_folder_write_class(output, record, error);
}
