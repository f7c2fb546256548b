#include "classroom/roll.h"

#include "classroom/shelf.h"
#include "gradebook/times.h"

enum { MAX_SLUG_BYTES = 60 };

const char *standing_name(Standing standing)
{
    static const char *const NAMES[] = {"missing", "did not compile", "graded", "needs a look"};
    return NAMES[standing];
}

Student *roll_student(const Roll *roll, size_t index)
{
    return &g_array_index(roll->students, Student, index);
}

size_t roll_count(const Roll *roll, Standing standing)
{
    size_t count = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        count += roll_student(roll, index)->standing == standing;
    }
    return count;
}

void roll_count_codes(const Roll *roll, size_t task, size_t test, unsigned *counts)
{
    for (size_t student = 0; student < roll->students->len; student++) {
        const guint8 *codes = roll_student(roll, student)->marks[task].codes;
        counts[codes ? codes[test] : VERDICT_NOT_RUN]++;
    }
}

bool roll_is_unlisted(const Roll *roll, const Student *student)
{
    return roll->sheet && student->row < 0;
}

bool roll_has_unlisted(const Roll *roll)
{
    for (size_t index = 0; index < roll->students->len; index++) {
        if (roll_is_unlisted(roll, roll_student(roll, index))) {
            return true;
        }
    }
    return false;
}

size_t student_handin_count(const Student *student)
{
    return student->sender ? student->sender->handins->len : 0;
}

Handin *student_handin(const Student *student, size_t index)
{
    return &g_array_index(student->sender->handins, Handin, index);
}

void mark_clear(Mark *mark)
{
    g_clear_pointer(&mark->trouble, g_free);
    g_clear_pointer(&mark->fault, g_free);
    g_clear_pointer(&mark->suggestion, g_free);
    g_clear_pointer(&mark->codes, g_free);
    g_clear_pointer(&mark->prints, prints_free);
}

void roll_free(Roll *roll)
{
    for (size_t index = 0; index < roll->students->len; index++) {
        Student *student = roll_student(roll, index);
        for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
            mark_clear(&student->marks[task]);
        }
        g_free(student->marks);
        g_free(student->page);
        g_ptr_array_unref(student->overrides);
    }
    g_array_unref(roll->students);
    g_clear_pointer(&roll->overrides, g_array_unref);
    g_clear_pointer(&roll->sheet, sheet_free);
    g_clear_pointer(&roll->download, download_free);
    g_free(roll);
}

static void add_student(Roll *roll, Person person, const Sender *sender, int row)
{
    Student student = {
        .person = person,
        .sender = sender,
        .row = row,
        .due = roll->assignment->due,
        .overrides = g_ptr_array_new(),
        .marks = g_new0(Mark, roll->assignment->tasks->len),
    };
    g_array_append_val(roll->students, student);
}

static void add_students(Roll *roll)
{
    const GPtrArray *senders = roll->download->senders;
    size_t sheet_rows = roll->sheet ? sheet_count(roll->sheet) : 0;
    g_autofree Person *people = g_new(Person, senders->len);
    g_autofree bool *taken = g_new0(bool, sheet_rows + 1);
    for (size_t index = 0; index < senders->len; index++) {
        people[index] = ((const Sender *)senders->pdata[index])->person;
    }
    g_autofree int *rows = roll->sheet ? sheet_match(roll->sheet, people, senders->len) : NULL;
    for (size_t index = 0; index < senders->len; index++) {
        int row = rows ? rows[index] : -1;
        if (row >= 0) {
            char *name = sheet_person(roll->sheet, row).name;
            people[index].name = *name ? name : people[index].name;
            taken[row] = true;
        }
        add_student(roll, people[index], senders->pdata[index], row);
    }
    for (size_t row = 0; row < sheet_rows; row++) {
        if (!taken[row]) {
            add_student(roll, sheet_person(roll->sheet, row), NULL, (int)row);
        }
    }
}

static char *make_slug(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    GString *slug = g_string_new(NULL);
    for (const char *at = ascii; *at && slug->len < MAX_SLUG_BYTES; at++) {
        if (g_ascii_isalnum(*at)) {
            bool starts_word = slug->len > 0 && !g_ascii_isalnum(at[-1]);
            g_string_append_printf(slug, "%s%c", starts_word ? "-" : "", g_ascii_tolower(*at));
        }
    }
    return g_string_free(slug, FALSE);
}

static char *make_person_slug(Person person)
{
    g_autofree char *name = make_slug(person.name);
    g_autofree char *id = make_slug(person.id);
    if (!*name) {
        return g_strdup(*id ? id : "student");
    }
    return *id && strcmp(name, id) != 0 ? g_strconcat(name, "-", id, NULL) : g_strdup(name);
}

/* Plain letters, so that a link works in any browser and on any disk. */
static void name_pages(const Roll *roll)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < roll->students->len; index++) {
        Student *student = roll_student(roll, index);
        char *slug = make_person_slug(student->person);
        int number = GPOINTER_TO_INT(g_hash_table_lookup(uses, slug)) + 1;
        student->page = number > 1 ? g_strdup_printf("feedback/%s_%d.html", slug, number)
                                   : g_strdup_printf("feedback/%s.html", slug);
        g_hash_table_replace(uses, slug, GINT_TO_POINTER(number));
    }
}

static Directory *make_directory(const Roll *roll)
{
    Directory *directory = directory_new();
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        if (student->sender) {
            directory_add(directory, student->sender->person, (int)index);
        }
        if (student->row >= 0) {
            directory_add(directory, sheet_person(roll->sheet, student->row), (int)index);
        }
    }
    return directory;
}

/* One who has an extension may not have handed in yet, so only a sheet shows a name to be wrong. */
static bool grant_extensions(const Roll *roll, const Directory *directory, GError **error)
{
    const Assignment *assignment = roll->assignment;
    const Node *extensions = node_get(assignment->document, "extensions");
    for (size_t index = 0; index < node_length(extensions); index++) {
        const Node *node = node_item(extensions, index);
        const char *who = node_key(extensions, index);
        int found = directory_find_either(directory, who);
        gint64 due = 0;
        if (!assignment_read_time(assignment, node, "an extension", &due, error)) {
            return false;
        }
        if (found == PERSON_AMBIGUOUS) {
            return node_error(node, error, "more than one student is called %s; give the id", who);
        }
        if (found >= 0) {
            roll_student(roll, found)->due = due;
        } else {
            problem_warn(assignment_task(assignment, 0)->problem,
                         "%s:%d: the extension for \"%s\" is for nobody in this class", node->file,
                         node->line, who);
        }
    }
    return true;
}

/* By person, and the latest first. */
static int compare_times(const void *a, const void *b)
{
    const Submitted *first = a;
    const Submitted *second = b;
    return first->person - second->person
               ?: (first->time < second->time) - (first->time > second->time);
}

/* A person's times are matched to the attempts only if there are as many; the last always is. */
static void apply_times(const Roll *roll, GArray *times)
{
    g_array_sort(times, compare_times);
    for (size_t first = 0, end = 0; first < times->len; first = end) {
        int person = g_array_index(times, Submitted, first).person;
        while (end < times->len && g_array_index(times, Submitted, end).person == person) {
            end++;
        }
        const Student *student = roll_student(roll, person);
        size_t handins = student_handin_count(student);
        size_t matched = end - first == handins ? handins : MIN(handins, 1);
        for (size_t back = 0; back < matched; back++) {
            Handin *handin = student_handin(student, handins - 1 - back);
            handin->time = handin->time ?: g_array_index(times, Submitted, first + back).time;
        }
    }
}

static bool read_listed_times(const Roll *roll, const char *path, const Directory *directory,
                              GError **error)
{
    g_autoptr(GArray) times = times_read(path, directory, roll->assignment->zone, error);
    if (times) {
        apply_times(roll, times);
    }
    return times != NULL;
}

static bool read_sheet_times(const Roll *roll, GError **error)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(Submitted));
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        Submitted submitted = {(int)index, 0};
        if (student->row >= 0 && student->sender &&
            !sheet_submitted(roll->sheet, student->row, roll->assignment->zone, &submitted.time,
                             error)) {
            return false;
        }
        g_array_append_val(times, submitted);
    }
    apply_times(roll, times);
    return true;
}

/* A time from the download beats one from the list at `path`, which beats the sheet's. */
static bool read_times(const Roll *roll, const char *path, const Directory *directory,
                       GError **error)
{
    if (path && !read_listed_times(roll, path, directory, error)) {
        return false;
    }
    return !roll->assignment->due || read_sheet_times(roll, error);
}

static bool read_overrides(Roll *roll, const char *out, const Directory *directory, GError **error)
{
    const Assignment *assignment = roll->assignment;
    g_autofree const char **names = g_new0(const char *, assignment->tasks->len + 1);
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        names[index] = assignment_task(assignment, index)->name;
    }
    g_autofree char *path = g_build_filename(out, OVERRIDES_FILE, NULL);
    roll->overrides = overrides_read(path, directory, names, error);
    for (size_t index = 0; roll->overrides && index < roll->overrides->len; index++) {
        Override *override = &g_array_index(roll->overrides, Override, index);
        g_ptr_array_add(roll_student(roll, override->person)->overrides, override);
    }
    return roll->overrides != NULL;
}

Roll *roll_call(const Assignment *assignment, RollPaths paths, GError **error)
{
    if (paths.out && !shelf_check_version(paths.out, error)) {
        return NULL;
    }
    g_autoptr(Roll) roll = g_new0(Roll, 1);
    roll->assignment = assignment;
    roll->students = g_array_new(FALSE, FALSE, sizeof(Student));
    roll->download = download_read(paths.submissions, paths.out, assignment, error);
    if (!roll->download) {
        return NULL;
    }
    if (paths.sheet) {
        roll->sheet = sheet_read(paths.sheet, assignment->title, paths.column, error);
        if (!roll->sheet) {
            return NULL;
        }
    }
    add_students(roll);
    name_pages(roll);
    g_autoptr(Directory) directory = make_directory(roll);
    bool read = grant_extensions(roll, directory, error) &&
                read_times(roll, paths.times ?: assignment->times_path, directory, error) &&
                (!paths.out || read_overrides(roll, paths.out, directory, error));
    return read ? g_steal_pointer(&roll) : NULL;
}
