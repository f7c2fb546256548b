/* Students are marked on all workers, and each keeps only a summary, so memory stays small. */
#include "classroom/grade.h"

#include "base/file.h"
#include "base/parcel.h"
#include "classroom/marking.h"
#include "classroom/resemblance.h"
#include "classroom/tables.h"

#include <fcntl.h>
#include <unistd.h>

#define VERDICTS_FILE "verdicts.jsonl"
#define SIMILARITY_FILE "similarity.csv"

typedef struct {
    Examiner *examiner;
    Roll *roll;
    JobProgress *progress;
    int verdicts_fd;

    GMutex lock;
    GString **waiting; /* by student: lines that those before them still hold up */
    size_t written;
    size_t done;
} Round;

Shelf *grade_open_shelf(const char *folder, GError **error)
{
    static const char *const NAMES[] = {GRADES_FILE,     GRADEBOOK_FILE, CLASS_PAGE, FEEDBACK_ZIP,
                                        SIMILARITY_FILE, VERDICTS_FILE,  NULL};
    return shelf_open(folder, NAMES, error);
}

/* The lines go out in the order of the students, whoever finishes first. */
static bool hand_over(Round *round, size_t index, GString *lines, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&round->lock);
    size_t count = round->roll->students->len;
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

static bool mark_student(Crew *crew, size_t index, void *context, GError **error)
{
    Round *round = context;
    g_autoptr(GString) lines = g_string_new(NULL);
    return marking_mark(round->examiner, crew, round->roll, roll_student(round->roll, index), lines,
                        error) &&
           hand_over(round, index, g_steal_pointer(&lines), error);
}

static bool mark_all(Examiner *examiner, Roll *roll, JobProgress *progress, GError **error)
{
    size_t count = roll->students->len;
    g_autofree char *draft = shelf_draft(examiner->shelf);
    g_autofree GString **waiting = g_new0(GString *, count);
    auto_fd fd = open(draft, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", draft);
    }
    Round round = {
        .examiner = examiner,
        .roll = roll,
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
    return marked && shelf_publish(examiner->shelf, VERDICTS_FILE, draft, error);
}

static bool write_taken(Shelf *shelf, const char *name, GBytes *taken, GError **error)
{
    g_autoptr(GBytes) content = taken;
    return shelf_write(shelf, name, content, error);
}

bool grade_makes_zip(const Roll *roll)
{
    Platform platform = roll->download->platform;
    return platform == PLATFORM_CANVAS || platform == PLATFORM_MOODLE;
}

/* Nothing goes back to whoever has no mark yet. */
static bool write_zip(Shelf *shelf, const Roll *roll, GError **error)
{
    g_autoptr(Parcel) parcel = parcel_new(file_open);
    g_autofree char *draft = shelf_draft(shelf);
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        g_autofree char *path = shelf_path(shelf, student->page);
        if (student->sender && *student->sender->reply && student->standing != STANDING_DOUBTFUL) {
            parcel_add_file(parcel, student->sender->reply, path);
        }
    }
    return parcel_write_zip(parcel, draft, "", error) &&
           shelf_publish(shelf, FEEDBACK_ZIP, draft, error);
}

/* This one file is the teacher's from the start. */
static void offer_overrides(const Shelf *shelf)
{
    g_autofree char *path = shelf_path(shelf, OVERRIDES_FILE);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd >= 0) {
        file_write_all(fd, OVERRIDES_HEADER, strlen(OVERRIDES_HEADER));
    }
}

static bool write_results(Shelf *shelf, const Roll *roll, const GArray *resemblances,
                          GError **error)
{
    if (!write_taken(shelf, GRADES_FILE, tables_grades(roll), error) ||
        !write_taken(shelf, SIMILARITY_FILE, tables_similarity(roll, resemblances), error)) {
        return false;
    }
    if (roll->sheet && !write_taken(shelf, GRADEBOOK_FILE, tables_gradebook(roll), error)) {
        return false;
    }
    if (grade_makes_zip(roll) && !write_zip(shelf, roll, error)) {
        return false;
    }
    return write_taken(shelf, CLASS_PAGE, page_class(roll, resemblances), error);
}

bool grade_class(Examiner *examiner, Roll *roll, const GPtrArray *starters, JobProgress *progress,
                 GError **error)
{
    Shelf *shelf = examiner->shelf;
    if (!mark_all(examiner, roll, progress, error)) {
        return false;
    }
    offer_overrides(shelf);
    g_autoptr(GArray) resemblances = resemblance_find(examiner, roll, starters, error);
    return resemblances && write_results(shelf, roll, resemblances, error) &&
           shelf_tidy(shelf, error);
}
