#include "grading/answers/student_answer.h"

#include "engine/function/function.h"
#include "engine/included_files.h"
#include "engine/submission_files.h"
#include "engine/submission_language.h"
#include "engine/unit_tests/suite_files.h"
#include "grading/answers/leftover_files.h"
#include "language/detect.h"
#include "language/project/project.h"

enum { NAMED_FILES = 6 };

static void answer_clear(void *data)
{
    StudentAnswer *answer = data;
    g_clear_pointer(&answer->files, g_ptr_array_unref);
    g_free(answer->doubt);
    g_free(answer->doubt_if_not_compiled);
}

bool student_answer_can_be_judged(const StudentAnswer *answer)
{
    return answer->files && (!answer->doubt || answer->full_mark_settles);
}

const char *student_answer_find_doubt(const StudentAnswer *answer, const Verdict *verdict)
{
    if (!verdict) {
        return answer->doubt;
    }
    if (verdict->code == VERDICT_CE && answer->doubt_if_not_compiled) {
        return answer->doubt_if_not_compiled;
    }
    if (verdict->score > 0 && verdict->score >= verdict->max_score) {
        return NULL;
    }
    return answer->doubt;
}

char *student_answer_name_files(const Bundle *files)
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
static char *describe_missing(const FileDivision *division, const TaskFiles *task_files)
{
    g_autoptr(Bundle) work = leftover_files_find_work(division, task_files);
    if (work->len == 0) {
        return NULL;
    }
    g_autofree char *names = student_answer_name_files(work);
    const char *task = task_files->task->name;
    if (detect_any_language(division->languages, work)) {
        return g_strdup_printf("no file is named for %s, but there is %s", task, names);
    }
    if (detect_any_language(division->languages, division->sent->files)) {
        return g_strdup_printf("for %s there is no source code, only %s", task, names);
    }
    return g_strdup_printf("there is no source code, only %s", names);
}

/* The source that would run first; NULL if the problem names one, or calls a function. */
static GBytes *find_entry(const FileDivision *division, const Problem *problem,
                          const StudentAnswer *answer)
{
    const Bundle *included = included_files_find(problem, division->languages, answer->language);
    g_autoptr(Bundle) fitted =
        submission_files_select(problem, answer->language, answer->files, included, NULL);
    if (included_files_entry_point(problem, answer->language, included) ||
        function_recognises(problem->description, answer->language, fitted)) {
        return NULL;
    }
    g_autoptr(Bundle) program = bundle_new();
    bundle_put_all(program, fitted);
    if (included) {
        bundle_put_all(program, included);
    }
    const BundleFile *entry = NULL;
    project_choose_entry(answer->language, program, included, &entry, NULL);
    return entry ? g_bytes_ref(entry->content) : NULL;
}

/* The doubt if a library, such as one called main, would run in place of the task's own files. */
static char *describe_wrong_entry(const FileDivision *division, const TaskFiles *task_files,
                                  const StudentAnswer *answer)
{
    const Bundle *libraries = task_files->libraries.files;
    if (libraries->len == 0 || !problem_runs_programs(task_files->task->problem)) {
        return NULL;
    }
    /* Files may have been renamed, so the entry is recognised by its content's address. */
    g_autoptr(GBytes) entry = find_entry(division, task_files->task->problem, answer);
    for (size_t index = 0; index < libraries->len; index++) {
        const BundleFile *library = bundle_file(libraries, index);
        if (library->content == entry) {
            g_autofree char *own = student_answer_name_files(task_files->own);
            return g_strdup_printf("it is not clear whether %s or %s is the program to judge", own,
                                   library->name);
        }
    }
    return NULL;
}

/* Why a mark short of the full one cannot be trusted; NULL if it can. */
static char *describe_doubt_unless_full_mark(const FileDivision *division,
                                             const TaskFiles *task_files)
{
    g_autofree char *own = student_answer_name_files(task_files->own);
    g_autoptr(Bundle) alternatives = leftover_files_find_alternatives(division, task_files);
    if (alternatives->len > 0) {
        g_autofree char *names = student_answer_name_files(alternatives);
        return g_strdup_printf("%s may be meant in place of %s, unless that earns the full mark",
                               names, own);
    }
    if (task_files->libraries.unsure_at_run->len > 0) {
        g_autofree char *names = student_answer_name_files(task_files->libraries.unsure_at_run);
        return g_strdup_printf("it is not clear whether %s goes with %s, unless that earns the "
                               "full mark",
                               names, own);
    }
    return NULL;
}

static char *describe_build_doubt(const TaskFiles *task_files)
{
    if (task_files->libraries.unsure_at_build->len == 0) {
        return NULL;
    }
    g_autofree char *own = student_answer_name_files(task_files->own);
    g_autofree char *names = student_answer_name_files(task_files->libraries.unsure_at_build);
    return g_strdup_printf("%s does not compile, and it is not clear whether %s goes with it", own,
                           names);
}

/* Takes the answer's files out of `unused`. */
static StudentAnswer make_answer(const FileDivision *division, const TaskFiles *task_files,
                                 Bundle *unused)
{
    if (!task_files->own) {
        return (StudentAnswer){.doubt = describe_missing(division, task_files)};
    }
    g_autoptr(Bundle) files = file_division_collect(division, task_files);
    for (size_t index = 0; index < files->len; index++) {
        bundle_remove(unused, bundle_file(files, index)->name);
    }
    const Problem *problem = task_files->task->problem;
    g_autoptr(GError) cause = NULL;
    StudentAnswer answer = {.files = bundle_unwrap(files)};
    answer.language =
        submission_language_detect(problem, division->languages, answer.files, &cause);
    if (!answer.language ||
        !submission_files_check(problem, division->languages, answer.language, answer.files,
                                &cause) ||
        !suite_files_check(problem, division->languages, answer.language, answer.files, &cause)) {
        answer.doubt = g_strndup(cause->message, strcspn(cause->message, ";"));
        return answer;
    }
    answer.doubt = describe_wrong_entry(division, task_files, &answer);
    if (!answer.doubt) {
        answer.doubt = describe_doubt_unless_full_mark(division, task_files);
        answer.full_mark_settles = true;
        answer.doubt_if_not_compiled = describe_build_doubt(task_files);
    }
    return answer;
}

static void add_answers(GArray *answers, const Assignment *assignment, const Languages *languages,
                        const AttemptFiles *sent, Bundle *unused)
{
    g_auto(FileDivision) division = file_division_make(assignment, languages, sent);
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        StudentAnswer answer = make_answer(&division, &division.by_task[task], unused);
        g_array_append_val(answers, answer);
    }
}

GArray *student_answer_read_all(const Assignment *assignment, const Languages *languages,
                                const SubmittedAttempt *attempt, char **unused)
{
    GArray *answers = g_array_new(FALSE, FALSE, sizeof(StudentAnswer));
    g_array_set_clear_func(answers, answer_clear);
    g_auto(AttemptFiles) sent = {0};
    g_autoptr(GError) error = NULL;
    bool is_read = attempt_files_read(&sent, assignment, attempt, &error);
    g_autoptr(Bundle) unused_files = bundle_new();
    bundle_put_all(unused_files, sent.files);
    bundle_put_all(unused_files, sent.unread);
    if (is_read) {
        add_answers(answers, assignment, languages, &sent, unused_files);
    } else {
        for (size_t task = 0; task < assignment->tasks->len; task++) {
            StudentAnswer answer = {.doubt = g_strdup(error->message)};
            g_array_append_val(answers, answer);
        }
    }
    if (unused) {
        *unused = unused_files->len > 0 ? student_answer_name_files(unused_files) : NULL;
    }
    return answers;
}
