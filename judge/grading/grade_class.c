/* Students are marked on all workers, and each keeps only a summary, so memory stays small. */
#include "grading/grade_class.h"

#include "base/file.h"
#include "grading/marks/mark_warnings.h"
#include "grading/pages/class_page.h"
#include "grading/pages/reported_pairs.h"
#include "grading/reports/gradebook_csv.h"
#include "grading/reports/grades_csv.h"
#include "grading/reports/similarity_csv.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const ClassGrading *grading;
    GPtrArray *digests; /* by student: of their work, for the first who shares it */
    JobProgress *progress;
    int verdicts_fd;

    GMutex lock;
    GString **waiting; /* by student: lines that wait for those of earlier students */
    size_t written;
    size_t done;
} ClassProgress;

/* The lines go out in the order of the students, whoever finishes first. */
static bool write_verdicts_in_order(ClassProgress *state, size_t index, GString *lines,
                                    GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    size_t count = state->grading->class_list->students->len;
    state->waiting[index] = lines;
    state->progress("grading", (double)++state->done / count);
    for (; state->written < count && state->waiting[state->written]; state->written++) {
        g_autoptr(GString) next = g_steal_pointer(&state->waiting[state->written]);
        if (!file_write_all(state->verdicts_fd, next->str, next->len)) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write " VERDICTS_FILE);
        }
    }
    return true;
}

static bool mark_student(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    ClassProgress *state = context;
    const ClassList *class_list = state->grading->class_list;
    const Submitter *submitter = class_list_student(class_list, index)->submitter;
    g_autoptr(GString) lines = g_string_new(NULL);
    if (!class_list_shares_with_previous(class_list, index)) {
        state->digests->pdata[index] = submitter ? submitter_digest(submitter) : NULL;
        if (!grade_submission(state->grading, boxes, index, lines, error)) {
            return false;
        }
    }
    return write_verdicts_in_order(state, index, g_steal_pointer(&lines), error);
}

static bool mark_all(const ClassGrading *grading, GPtrArray *digests, JobProgress *progress,
                     GError **error)
{
    const ClassJudge *class_judge = grading->class_judge;
    size_t count = grading->class_list->students->len;
    g_autofree char *draft = output_folder_draft(class_judge->output);
    g_autofree GString **waiting = g_new0(GString *, count);
    auto_fd fd = open(draft, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", draft);
    }
    ClassProgress state = {
        .grading = grading,
        .digests = digests,
        .progress = progress,
        .verdicts_fd = fd,
        .waiting = waiting,
    };
    g_mutex_init(&state.lock);
    bool marked = pool_for_each(class_judge->engine->pool, count, mark_student, &state, error);
    g_mutex_clear(&state.lock);
    for (size_t index = 0; index < count; index++) {
        if (waiting[index]) {
            g_string_free(waiting[index], TRUE);
        }
    }
    if (!marked) {
        return false;
    }
    return output_folder_publish(class_judge->output, VERDICTS_FILE, draft, error);
}

static bool write_and_free(OutputFolder *output, const char *name, GBytes *taken, GError **error)
{
    g_autoptr(GBytes) content = taken;
    return output_folder_write(output, name, content, error);
}

/* Starts overrides.csv if there is none. It is the teacher's, and is never written again. */
static void start_overrides_file(const OutputFolder *output)
{
    g_autofree char *path = output_folder_path(output, OVERRIDES_FILE);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd >= 0) {
        file_write_all(fd, OVERRIDES_HEADER, strlen(OVERRIDES_HEADER));
    }
}

static bool write_results(OutputFolder *output, const ClassList *class_list,
                          const GArray *reported_pairs, GError **error)
{
    if (!write_and_free(output, GRADES_FILE, grades_csv_make(class_list), error) ||
        !write_and_free(output, SIMILARITY_FILE, similarity_csv_make(class_list, reported_pairs),
                        error)) {
        return false;
    }
    if (class_list->sheet &&
        !write_and_free(output, GRADEBOOK_FILE, sheet_write(class_list->sheet), error)) {
        return false;
    }
    return write_and_free(output, CLASS_PAGE, class_page_render(class_list, reported_pairs), error);
}

bool grade_class_finish(const ClassGrading *grading, const GPtrArray *starters, GError **error)
{
    const ClassList *class_list = grading->class_list;
    OutputFolder *output = grading->class_judge->output;
    if (class_list->sheet) {
        gradebook_csv_fill(class_list);
    }
    mark_warnings_add(class_list);
    if (feedback_zip_is_taken_by(class_list->download->platform) &&
        !feedback_zip_write(grading->zip, FEEDBACK_ZIP, error)) {
        return false;
    }
    g_autoptr(GArray) reported_pairs =
        reported_pairs_find(grading->class_judge, class_list, starters, error);
    if (!reported_pairs || !write_results(output, class_list, reported_pairs, error)) {
        return false;
    }
    return output_folder_remove_unused(output, error);
}

bool grade_class(ClassJudge *class_judge, ClassList *class_list, const GPtrArray *starters,
                 JobProgress *progress, GError **error)
{
    OutputFolder *output = class_judge->output;
    g_autoptr(FeedbackZip) zip = feedback_zip_new(class_list, output);
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(digests, (int)class_list->students->len);
    ClassGrading grading = {class_judge, class_list, zip};
    if (!mark_all(&grading, digests, progress, error) ||
        !previous_run_write(class_list->previous, class_list->assignment, digests, output, error)) {
        return false;
    }
    start_overrides_file(output);
    return grade_class_finish(&grading, starters, error);
}
