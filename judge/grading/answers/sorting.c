#include "grading/answers/sorting.h"

#include "engine/function/function.h"
#include "engine/included_files.h"
#include "grading/answers/leftovers.h"
#include "language/detect.h"
#include "language/project/project.h"

enum { NAMED_FILES = 6 };

static void pile_clear(void *data)
{
    Pile *pile = data;
    g_clear_pointer(&pile->files, g_ptr_array_unref);
    g_free(pile->trouble);
    g_free(pile->build_trouble);
}

bool pile_can_be_judged(const Pile *pile)
{
    return pile->files && (!pile->trouble || pile->full_mark_settles);
}

const char *pile_find_trouble(const Pile *pile, const Verdict *verdict)
{
    if (!verdict) {
        return pile->trouble;
    }
    if (verdict->code == VERDICT_CE && pile->build_trouble) {
        return pile->build_trouble;
    }
    if (verdict->score > 0 && verdict->score >= verdict->max_score) {
        return NULL;
    }
    return pile->trouble;
}

char *sorting_name_files(const Bundle *files)
{
    GString *names = g_string_new(NULL);
    for (size_t index = 0; index < MIN(files->len, NAMED_FILES); index++) {
        g_string_append_printf(names, "%s%s", index ? ", " : "", bundle_file(files, index)->name);
    }
    if (files->len > NAMED_FILES) {
        g_string_append_printf(names, " and %u more", files->len - NAMED_FILES);
    }
    return g_string_free(names, FALSE);
}

/* Why a task without a source may have been answered after all; NULL if it surely was not. */
static char *describe_missing(const Division *division, const Share *share)
{
    g_autoptr(Bundle) work = leftovers_find_work(division, share);
    if (work->len == 0) {
        return NULL;
    }
    g_autofree char *names = sorting_name_files(work);
    const char *task = share->task->name;
    if (detect_any_language(division->languages, work)) {
        return g_strdup_printf("no file is named for %s, but there is %s", task, names);
    }
    if (detect_any_language(division->languages, division->sent->files)) {
        return g_strdup_printf("for %s there is no source code, only %s", task, names);
    }
    return g_strdup_printf("there is no source code, only %s", names);
}

/* The source that would run first; NULL if the problem names one, or calls a function. */
static GBytes *find_entry(const Division *division, const Problem *problem, const Pile *pile)
{
    const Bundle *included = overlay_find(problem, division->languages, pile->language);
    g_autoptr(Bundle) fitted = overlay_fit(problem, pile->language, pile->files, included, NULL);
    if (overlay_entry(problem, pile->language, included) ||
        function_recognises(problem->description, pile->language, fitted)) {
        return NULL;
    }
    g_autoptr(Bundle) program = bundle_new();
    bundle_put_all(program, fitted);
    if (included) {
        bundle_put_all(program, included);
    }
    const BundleFile *entry = NULL;
    project_choose_entry(pile->language, program, included, &entry, NULL);
    return entry ? g_bytes_ref(entry->content) : NULL;
}

/* NULL unless a library, such as one called main, would run in place of the task's own files. */
static char *describe_wrong_entry(const Division *division, const Share *share, const Pile *pile)
{
    const Bundle *libraries = share->libraries.files;
    if (libraries->len == 0) {
        return NULL;
    }
    /* Files may have been renamed, so the entry is recognised by its content's address. */
    g_autoptr(GBytes) entry = find_entry(division, share->task->problem, pile);
    for (size_t index = 0; index < libraries->len; index++) {
        const BundleFile *library = bundle_file(libraries, index);
        if (library->content == entry) {
            g_autofree char *own = sorting_name_files(share->own);
            return g_strdup_printf("it is not clear whether %s or %s is the program to judge", own,
                                   library->name);
        }
    }
    return NULL;
}

/* Why a mark short of the full one cannot be trusted; NULL if it can. */
static char *describe_doubt(const Division *division, const Share *share)
{
    g_autofree char *own = sorting_name_files(share->own);
    g_autoptr(Bundle) rivals = leftovers_find_rivals(division, share);
    if (rivals->len > 0) {
        g_autofree char *names = sorting_name_files(rivals);
        return g_strdup_printf("%s may be meant in place of %s, unless that earns the full mark",
                               names, own);
    }
    if (share->libraries.unsure_at_run->len > 0) {
        g_autofree char *names = sorting_name_files(share->libraries.unsure_at_run);
        return g_strdup_printf("it is not clear whether %s goes with %s, unless that earns the "
                               "full mark",
                               names, own);
    }
    return NULL;
}

static char *describe_build_doubt(const Share *share)
{
    if (share->libraries.unsure_at_build->len == 0) {
        return NULL;
    }
    g_autofree char *own = sorting_name_files(share->own);
    g_autofree char *names = sorting_name_files(share->libraries.unsure_at_build);
    return g_strdup_printf("%s does not compile, and it is not clear whether %s goes with it", own,
                           names);
}

/* Takes the answer's files out of `unused`. */
static Pile make_pile(const Division *division, const Share *share, Bundle *unused)
{
    if (!share->own) {
        return (Pile){.trouble = describe_missing(division, share)};
    }
    g_autoptr(Bundle) files = division_collect(division, share);
    for (size_t index = 0; index < files->len; index++) {
        bundle_remove(unused, bundle_file(files, index)->name);
    }
    const Problem *problem = share->task->problem;
    g_autoptr(GError) cause = NULL;
    Pile pile = {.files = bundle_unwrap(files)};
    pile.language = overlay_detect_language(problem, division->languages, pile.files, &cause);
    if (!pile.language ||
        !overlay_check(problem, division->languages, pile.language, pile.files, &cause)) {
        pile.trouble = g_strndup(cause->message, strcspn(cause->message, ";"));
        return pile;
    }
    pile.trouble = describe_wrong_entry(division, share, &pile);
    if (!pile.trouble) {
        pile.trouble = describe_doubt(division, share);
        pile.full_mark_settles = true;
        pile.build_trouble = describe_build_doubt(share);
    }
    return pile;
}

static void add_piles(GArray *piles, const Assignment *assignment, const Languages *languages,
                      const HandinFiles *sent, Bundle *unused)
{
    g_auto(Division) division = division_make(assignment, languages, sent);
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        Pile pile = make_pile(&division, &division.shares[task], unused);
        g_array_append_val(piles, pile);
    }
}

GArray *sorting_sort(const Assignment *assignment, const Languages *languages, const Handin *handin,
                     char **unused)
{
    GArray *piles = g_array_new(FALSE, FALSE, sizeof(Pile));
    g_array_set_clear_func(piles, pile_clear);
    g_auto(HandinFiles) sent = {0};
    g_autoptr(GError) error = NULL;
    bool is_read = handin_files_read(&sent, assignment, handin, &error);
    g_autoptr(Bundle) left = bundle_new();
    bundle_put_all(left, sent.files);
    bundle_put_all(left, sent.unread);
    if (is_read) {
        add_piles(piles, assignment, languages, &sent, left);
    } else {
        for (size_t task = 0; task < assignment->tasks->len; task++) {
            Pile pile = {.trouble = g_strdup(error->message)};
            g_array_append_val(piles, pile);
        }
    }
    if (unused) {
        *unused = left->len > 0 ? sorting_name_files(left) : NULL;
    }
    return piles;
}
