/* Students are marked on all workers, and each keeps only a summary, so memory stays small. */
#include "grading/grade.h"

#include "base/file.h"
#include "grading/mark_warnings.h"
#include "grading/marking.h"
#include "grading/pages/resemblance.h"

#include <fcntl.h>
#include <unistd.h>
#include "grading/pages/class_page.h"
#include "grading/reports/gradebook_csv.h"
#include "grading/reports/grades_csv.h"
#include "grading/reports/similarity_csv.h"



typedef struct {
    const Marker *marker;
    GPtrArray *digests; /* by student: of their work, for the first who shares it */
    JobProgress *progress;
    int verdicts_fd;

    GMutex lock;
    GString **waiting; /* by student: lines that wait for those of earlier students */
    size_t written;
    size_t done;
} Round;

/* The lines go out in the order of the students, whoever finishes first. */
static bool hand_over(Round *round, size_t index, GString *lines, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&round->lock);
    size_t count = round->marker->roll->students->len;
    round->waiting[index] = lines;
    round->progress("grading", (double)++round->done / count);
    for (; round->written < count && round->waiting[round->written]; round->written++) {
        g_autoptr(GString) next = g_steal_pointer(&round->waiting[round->written]);
        if (!file_write_all(round->verdicts_fd, next->str, next->len)) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write " VERDICTS_FILE);
        }
    }
    return true;
}

static bool mark_student(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    Round *round = context;
    const ClassList *roll = round->marker->roll;
    const Sender *sender = class_list_student(roll, index)->sender;
    g_autoptr(GString) lines = g_string_new(NULL);
    if (!class_list_shares_with_previous(roll, index)) {
        round->digests->pdata[index] = sender ? sender_digest(sender) : NULL;
        if (!marking_mark(round->marker, boxes, index, lines, error)) {
            return false;
        }
    }
    return hand_over(round, index, g_steal_pointer(&lines), error);
}

static bool mark_all(const Marker *marker, GPtrArray *digests, JobProgress *progress,
                     GError **error)
{
    const Examiner *examiner = marker->examiner;
    size_t count = marker->roll->students->len;
    g_autofree char *draft = output_folder_draft(examiner->shelf);
    g_autofree GString **waiting = g_new0(GString *, count);
    auto_fd fd = open(draft, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", draft);
    }
    Round round = {
        .marker = marker,
        .digests = digests,
        .progress = progress,
        .verdicts_fd = fd,
        .waiting = waiting,
    };
    g_mutex_init(&round.lock);
    bool marked = pool_for_each(examiner->engine->pool, count, mark_student, &round, error);
    g_mutex_clear(&round.lock);
    for (size_t index = 0; index < count; index++) {
        if (waiting[index]) {
            g_string_free(waiting[index], TRUE);
        }
    }
    if (!marked) {
        return false;
    }
    return output_folder_publish(examiner->shelf, VERDICTS_FILE, draft, error);
}

static bool write_taken(OutputFolder *shelf, const char *name, GBytes *taken, GError **error)
{
    g_autoptr(GBytes) content = taken;
    return output_folder_write(shelf, name, content, error);
}

/* Starts overrides.csv if there is none. It is the teacher's, and is never written again. */
static void offer_overrides(const OutputFolder *shelf)
{
    g_autofree char *path = output_folder_path(shelf, OVERRIDES_FILE);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd >= 0) {
        file_write_all(fd, OVERRIDES_HEADER, strlen(OVERRIDES_HEADER));
    }
}

static bool write_results(OutputFolder *shelf, const ClassList *roll, const GArray *resemblances,
                          GError **error)
{
    if (!write_taken(shelf, GRADES_FILE, tables_grades(roll), error) ||
        !write_taken(shelf, SIMILARITY_FILE, tables_similarity(roll, resemblances), error)) {
        return false;
    }
    if (roll->sheet && !write_taken(shelf, GRADEBOOK_FILE, sheet_write(roll->sheet), error)) {
        return false;
    }
    return write_taken(shelf, CLASS_PAGE, page_class(roll, resemblances), error);
}

bool grade_class(Examiner *examiner, ClassList *roll, const GPtrArray *starters,
                 JobProgress *progress, GError **error)
{
    OutputFolder *shelf = examiner->shelf;
    g_autoptr(FeedbackZip) zip = feedback_zip_new(roll, shelf);
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(digests, (int)roll->students->len);
    if (!mark_all(&(Marker){examiner, roll, zip}, digests, progress, error) ||
        !previous_run_write(roll->previous, roll->assignment, digests, shelf, error)) {
        return false;
    }
    offer_overrides(shelf);
    if (roll->sheet) {
        tables_fill_sheet(roll);
    }
    mark_warnings_add(roll);
    if (feedback_zip_is_taken_by(roll->download->platform) &&
        !feedback_zip_write(zip, FEEDBACK_ZIP, error)) {
        return false;
    }
    g_autoptr(GArray) resemblances = resemblance_find(examiner, roll, starters, error);
    if (!resemblances || !write_results(shelf, roll, resemblances, error)) {
        return false;
    }
    return output_folder_tidy(shelf, error);
}
