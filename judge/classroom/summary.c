#include "classroom/summary.h"

#include "classroom/grade.h"
#include "classroom/marks.h"
#include "classroom/tables.h"
#include "report/json.h"
#include "report/terminal.h"

enum { MAX_NAME_WIDTH = 40, SCORE_WIDTH = 8, LISTED_STUDENTS = 40, REASON_LINES = 4 };

static char *call(const Student *student)
{
    Person person = student->person;
    return *person.id && strcmp(person.id, person.name) != 0
               ? g_strdup_printf("%s (%s)", person.name, person.id)
               : g_strdup(person.name);
}

static int find_name_width(const Roll *roll)
{
    int width = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        g_autofree char *name = call(roll_student(roll, index));
        width = MAX(width, terminal_width(name));
    }
    return MIN(width, MAX_NAME_WIDTH) + 2;
}

static void print_heading(const Roll *roll)
{
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", roll->assignment->title);
    printf(": %u student%s; %s\n\n", roll->students->len, roll->students->len == 1 ? "" : "s",
           platform_name(roll->download->platform));
}

static void print_mismatches(const Roll *roll, bool in_sheet, const char *heading)
{
    for (size_t index = 0; roll->sheet && index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        if (in_sheet ? !student->sender : student->row < 0) {
            g_autofree char *name = call(student);
            terminal_print(stdout, STYLE_NOTICE, "%s", heading);
            terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", name);
            putchar('\n');
            heading = "";
        }
    }
}

static void print_sheet(const Roll *roll)
{
    print_mismatches(
        roll, true,
        tables_have_unlisted(roll)
            ? "\nIn the sheet but not in the download, and left as they were:\n"
            : "\nIn the sheet but not in the download, and given 0 unless already marked:\n");
    print_mismatches(roll, false, "\nIn the download but not in the sheet:\n");
}

static json_t *start_line(const char *type, const Student *student, const Roll *roll)
{
    json_t *line = json_new_line(type);
    json_object_update_new(
        line, json_pack("{so so sb so}", "student", json_from_text(student->person.name), "id",
                        json_from_text(student->person.id), "in_download", student->sender != NULL,
                        "in_sheet", roll->sheet ? json_boolean(student->row >= 0) : json_null()));
    return line;
}

static json_t *describe_pile(const Task *task, size_t handin, const Pile *pile)
{
    json_t *files = json_array();
    for (size_t index = 0; pile->files && index < pile->files->len; index++) {
        json_array_append_new(files, json_from_text(bundle_file(pile->files, index)->name));
    }
    return json_pack("{so si so ss? so}", "problem", json_from_text(task->name), "attempt",
                     (int)handin + 1, "files", files, "language",
                     pile->language ? pile->language->id : NULL, "reason",
                     json_from_text(pile->trouble));
}

static void print_pile(const Task *task, size_t handin, size_t handins, const Pile *pile)
{
    g_autofree char *files = pile->files ? sorting_name_files(pile->files) : g_strdup("nothing");
    terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", task->name);
    if (handins > 1) {
        printf(", attempt %zu", handin + 1);
    }
    terminal_cell(stdout, pile->trouble ? STYLE_NOTICE : STYLE_PLAIN, 0, ": %s%s",
                  pile->trouble ? "needs a look: " : "", pile->trouble ?: files);
    putchar('\n');
}

/* With `matches`, adds to that list and prints nothing. */
static bool show_matches(const Roll *roll, const Student *student, const Languages *languages,
                         json_t *matches)
{
    const GArray *handins = student->sender ? student->sender->handins : NULL;
    size_t tasks = roll->assignment->tasks->len;
    g_autofree bool *in_doubt = g_new0(bool, tasks);
    for (size_t handin = 0; handins && handin < handins->len; handin++) {
        g_autoptr(GArray) piles =
            sorting_sort(roll->assignment, languages, &g_array_index(handins, Handin, handin));
        for (size_t index = 0; index < piles->len; index++) {
            const Task *task = assignment_task(roll->assignment, index);
            const Pile *pile = &g_array_index(piles, Pile, index);
            bool supersedes = pile->files && !roll->assignment->best_counts;
            in_doubt[index] = pile->trouble || (in_doubt[index] && !supersedes);
            if (matches) {
                json_array_append_new(matches, describe_pile(task, handin, pile));
            } else {
                print_pile(task, handin, handins->len, pile);
            }
        }
    }
    return memchr(in_doubt, true, tasks) != NULL;
}

bool summary_print_matches(const Roll *roll, const Languages *languages, bool json)
{
    bool has_trouble = false;
    if (!json) {
        print_heading(roll);
    }
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        g_autofree char *name = call(student);
        json_t *line = json ? start_line("match", student, roll) : NULL;
        json_t *matches = json ? json_array() : NULL;
        if (!json && student->sender) {
            terminal_cell(stdout, STYLE_BOLD, 0, "%s", name);
            putchar('\n');
        }
        has_trouble |= show_matches(roll, student, languages, matches);
        if (json) {
            json_object_set_new(line, "matches", matches);
            json_write_line(stdout, line);
        }
    }
    if (!json) {
        print_sheet(roll);
    }
    return has_trouble;
}

static json_t *describe_marks(const Roll *roll, const Student *student)
{
    const Assignment *assignment = roll->assignment;
    json_t *line = start_line("grade", student, roll);
    json_t *problems = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        const Mark *mark = &student->marks[index];
        json_array_append_new(problems,
                              json_pack("{so so so ss}", "name", json_from_text(task->name),
                                        "score", json_from_number(mark->score), "max_score",
                                        json_from_number(task_max_score(task)), "status",
                                        standing_name(mark->standing)));
    }
    g_autofree char *reason = marks_reason(assignment, student);
    json_object_update_new(
        line, json_pack("{so so so ss so ss so}", "score", json_from_number(student->score),
                        "max_score", json_from_number(assignment_max_score(assignment)), "late",
                        student->late == LATE_UNKNOWN ? json_null()
                                                      : json_boolean(student->late == LATE_YES),
                        "status", standing_name(student->standing), "reason",
                        json_from_text(reason), "feedback", student->page, "problems", problems));
    return line;
}

static void print_student(const Roll *roll, const Student *student, int name_width)
{
    static const Style STYLES[] = {STYLE_FAINT, STYLE_BAD, STYLE_GOOD, STYLE_NOTICE};
    g_autofree char *name = call(student);
    g_autofree char *score = marks_format(student->score);
    g_autofree char *reason = marks_reason(roll->assignment, student);
    terminal_cell(stdout, STYLE_PLAIN, name_width, "%s ", name);
    terminal_cell(stdout, STYLE_BOLD, -SCORE_WIDTH, "%s", score);
    terminal_print(stdout, STYLES[student->standing], "  %s", standing_name(student->standing));
    puts(student->late == LATE_YES ? ", late" : "");
    terminal_block(stdout, 4, reason, REASON_LINES);
}

static void print_file(const char *out, const char *name, const char *words, const char *more)
{
    g_autofree char *path = g_build_filename(out, name, NULL);
    terminal_cell(stdout, STYLE_PLAIN, terminal_width(out) + (int)sizeof GRADEBOOK_FILE + 4, "  %s",
                  path);
    terminal_print(stdout, STYLE_FAINT, "%s%s\n", words, more);
}

static void print_remembered(const Roll *roll)
{
    unsigned count = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
            count += roll_student(roll, index)->marks[task].is_remembered;
        }
    }
    if (count > 0) {
        printf(
            "remembered from an earlier run, with their timings: %u; --fresh judges them again\n",
            count);
    }
}

static void print_totals(const Roll *roll, const char *out, int judged)
{
    static const Standing ORDER[] = {STANDING_GRADED, STANDING_NOT_COMPILED, STANDING_MISSING,
                                     STANDING_DOUBTFUL};
    unsigned counts[G_N_ELEMENTS(ORDER)] = {0};
    for (size_t index = 0; index < roll->students->len; index++) {
        counts[roll_student(roll, index)->standing]++;
    }
    const char *separator = "\n";
    for (size_t index = 0; index < G_N_ELEMENTS(ORDER); index++) {
        if (counts[ORDER[index]] > 0) {
            printf("%s%s: %u", separator, standing_name(ORDER[index]), counts[ORDER[index]]);
            separator = ", ";
        }
    }
    printf("; newly judged: %d\n", judged);
    print_remembered(roll);
    print_file(out, CLASS_PAGE, "the class at a glance", "");
    print_file(out, GRADES_FILE, "the marks", "");
    if (roll->sheet) {
        print_file(out, GRADEBOOK_FILE, "to import; the marks are under ",
                   sheet_column(roll->sheet));
    }
    if (grade_makes_zip(roll)) {
        print_file(out, FEEDBACK_ZIP, "to upload to ", platform_name(roll->download->platform));
    }
}

void summary_print_marks(const Roll *roll, const char *out, int judged, bool json)
{
    int name_width = find_name_width(roll);
    if (!json) {
        print_heading(roll);
    }
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        if (json) {
            json_write_line(stdout, describe_marks(roll, student));
        } else if (roll->students->len <= LISTED_STUDENTS ||
                   student->standing == STANDING_DOUBTFUL) {
            print_student(roll, student, name_width);
        }
    }
    if (!json) {
        print_sheet(roll);
        print_totals(roll, out, judged);
    }
}
