/* Nothing is copied from the assignment's own folder or file, which tell of other students. */
#include "grading/assignment/assignment_handout.h"

#include "authoring/export/handout.h"
#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "grading/assignment/unit_tested_tasks.h"
#include "grading/marks/points.h"

#define FRONT_PAGE "README.md"

static void append_heading(GString *page, const char *level, const char *text)
{
    g_string_append_printf(page, "%s ", level);
    for (; *text; text++) {
        if (strchr("\\`*_[]<>&#", *text)) {
            g_string_append_c(page, '\\');
        }
        g_string_append_c(page, *text == '\n' ? ' ' : *text);
    }
    g_string_append(page, "\n\n");
}

static void append_points(GString *page, double points)
{
    if (isfinite(points)) {
        g_autofree char *shown = points_format(points);
        g_string_append_printf(page, "- Points: %s\n", shown);
    }
}

static void append_due(GString *page, const Assignment *assignment)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(assignment->due);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, assignment->zone);
    g_autofree char *shown = g_date_time_format(local, "%A %-d %B %Y, %H:%M");
    g_string_append_printf(page, "- Due: %s (%s)\n", shown,
                           g_time_zone_get_identifier(assignment->zone));
}

static void append_late_policy(GString *page, const LatePolicy *policy)
{
    bool has_cut_off = isfinite(policy->max_days);
    if (policy->flat_share == 0 && policy->daily_share == 0 && !has_cut_off) {
        return;
    }
    if (policy->grace_seconds > 0) {
        double minutes = policy->grace_seconds / 60;
        g_string_append_printf(page, "- Work is not late until %g minute%s after that.\n", minutes,
                               minutes == 1 ? "" : "s");
    }
    /* A day counts once it is begun. */
    double days = floor(policy->max_days);
    if (days == 0) {
        g_string_append(page, "- Late work gets 0.\n");
        return;
    }
    if (policy->flat_share > 0) {
        g_string_append_printf(page, "- Late work loses %g%% of the marks earned.\n",
                               policy->flat_share * 100);
    }
    if (policy->daily_share > 0) {
        g_string_append_printf(
            page,
            "- Late work %s %g%% of the marks earned for each day begun since the due time.\n",
            policy->flat_share > 0 ? "also loses" : "loses", policy->daily_share * 100);
    }
    if (has_cut_off) {
        g_string_append_printf(page, "- Work more than %g day%s late gets 0.\n", days,
                               days == 1 ? "" : "s");
    }
}

static void append_file_names(GString *page, const Assignment *assignment, const Task *task)
{
    g_autofree char *names = task_name_files(task, "` or `");
    if (task->files) {
        g_string_append_printf(page, "- Hand in: `%s`\n", names);
    } else if (assignment->tasks->len > 1) {
        g_string_append_printf(page, "- Hand in: `%s`, or a folder named `%s`\n", names,
                               task->name);
    } else if (task->problem->suite.files && task->problem->course.starter) {
        g_string_append(page, "- Hand in: the files of `starter/`, under their names\n");
    } else {
        g_string_append(page, "- Hand in: your program, under any name\n");
    }
}

static void append_task(GString *page, const Assignment *assignment, const Task *task)
{
    g_autofree char *folder = g_strconcat("./", task->name, NULL);
    g_autofree char *word = text_shell_word(folder);
    g_string_append_c(page, '\n');
    append_heading(page, "##", task->name);
    append_points(page, task_max_score(task));
    append_file_names(page, assignment, task);
    g_string_append_printf(page, "- Check it: `judge run %s YOUR-FILE-OR-FOLDER`\n", word);
}

static char *write_front_page(const Assignment *assignment)
{
    GString *page = g_string_new(NULL);
    append_heading(page, "#", assignment->title);
    append_points(page, assignment_max_score(assignment));
    if (assignment->due) {
        append_due(page, assignment);
        append_late_policy(page, &assignment->late);
    }
    g_string_append_printf(page, "- If you hand in more than once, the %s attempt counts.\n\n",
                           assignment->best_counts ? "best" : "latest");
    g_string_append(
        page,
        "Each problem has a folder here, with its sample tests and a README.md that says how to\n"
        "begin. Run the commands below from this folder. In a file's name, `*` stands for any\n"
        "text, such as your language's extension.\n");
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        append_task(page, assignment, assignment_task(assignment, index));
    }
    return g_string_free(page, FALSE);
}

static bool check_name(const Task *task, GError **error)
{
    if (!pattern_matches("\\A[^./\\\\\\p{Cc}][^/\\\\\\p{Cc}]*\\z", 0, task->name) ||
        g_ascii_strcasecmp(task->name, FRONT_PAGE) == 0) {
        return error_input(error,
                           "\"%s\" cannot be the name of a folder in the handout; give that "
                           "problem another \"name\" in " ASSIGNMENT_FILE,
                           task->name);
    }
    return true;
}

static bool add_tasks(Engine *engine, const Assignment *assignment, ExportOptions options,
                      ArchiveWriter *archive, ExportResult *exported, GError **error)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        g_ptr_array_add(problems, assignment_task(assignment, index)->problem);
    }
    g_autoptr(GPtrArray) solutions = handout_read_solutions(problems);
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        if (!check_name(task, error)) {
            return false;
        }
        g_autoptr(ArchiveWriter) own =
            handout_make(engine, task->problem, solutions, options, exported, error);
        if (!own) {
            return false;
        }
        archive_writer_add_all(archive, task->name, own);
    }
    return unit_tested_tasks_settle(engine, assignment, error);
}

bool assignment_handout_write(Engine *engine, const Assignment *assignment, ExportOptions options,
                              ExportResult *exported, GError **error)
{
    bool as_zip = archive_writer_is_zip(options.out);
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    if (!archive_writer_check_target(options.out, as_zip, error) ||
        !add_tasks(engine, assignment, options, archive, exported, error)) {
        return false;
    }
    g_autofree char *page = write_front_page(assignment);
    archive_writer_add_text(archive, FRONT_PAGE, page);
    g_autofree char *stem = file_stem(options.out);
    exported->package_name = g_strdup(as_zip && *stem && *stem != '.' ? stem : "handout");
    exported->left_out = g_ptr_array_new();
    if (as_zip) {
        return archive_writer_write_zip(archive, options.out, exported->package_name, error);
    }
    return archive_writer_write_folder(archive, options.out, error);
}
