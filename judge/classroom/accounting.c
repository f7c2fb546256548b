#include "classroom/accounting.h"

#include "base/file.h"

/* Whom the work that has no known owner might belong to, in rising order. */
typedef enum {
    DOUBT_NOBODY,
    DOUBT_ABSENT, /* those with no work: it has a platform's id, which is not that of the others */
    DOUBT_ANYBODY,
} Doubt;

static void count_uploads(GHashTable *counts, const Sender *sender)
{
    for (size_t index = 0; sender && index < sender->uploads->len; index++) {
        char *name = ((const Upload *)sender->uploads->pdata[index])->shown;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name));
        g_hash_table_insert(counts, name, GINT_TO_POINTER(count + 1));
    }
}

static bool fail(const char *what, const char *name, int places, GError **error)
{
    return error_system(error,
                        "%s %s is in %d places and not in one, so nobody is graded; this is "
                        "a fault of the judge's",
                        what, name, places);
}

static bool check_entries(const Roll *roll, GError **error)
{
    const Download *download = roll->download;
    g_autoptr(GHashTable) owned = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < roll->students->len; index += roll_count_sharers(roll, index)) {
        count_uploads(owned, roll_student(roll, index)->sender);
    }
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        if (student->own != student->sender) {
            count_uploads(owned, student->own);
        }
    }
    for (size_t index = 0; index < download->strays->len; index++) {
        g_hash_table_add(listed, g_array_index(download->strays, Stray, index).name);
    }
    g_auto(GStrv) names = file_list_all(download->folder, error);
    for (char **name = names; name && *name; name++) {
        int owners = GPOINTER_TO_INT(g_hash_table_lookup(owned, *name));
        bool is_listed =
            g_hash_table_contains(listed, *name) || g_strcmp0(*name, download->own_output) == 0;
        if (owners > 1 || (owners == 0 && !is_listed)) {
            return fail("the download's", *name, owners, error);
        }
    }
    return names != NULL;
}

static bool check_rows(const Roll *roll, GError **error)
{
    size_t rows = roll->roster ? sheet_count(roll->roster) : 0;
    g_autofree int *counts = g_new0(int, rows + 1);
    for (size_t index = 0; index < roll->students->len; index++) {
        int row = roll_student(roll, index)->row;
        if (row >= 0) {
            counts[row]++;
        }
    }
    for (size_t row = 0; row < rows; row++) {
        if (counts[row] != 1) {
            return fail("the student", sheet_person(roll->roster, row).name, counts[row], error);
        }
    }
    return true;
}

/* A roster or a tool's file is nobody's, unless it has a student's name. */
static bool may_be_work(const Roll *roll, const Stray *stray)
{
    if (stray->kind == STRAY_UNKNOWN) {
        return true;
    }
    if (!roll->roster || g_str_has_prefix(stray->name, "._")) {
        return false;
    }
    g_autofree char *stem = file_stem(stray->name + strspn(stray->name, "."));
    for (size_t row = 0; row < sheet_count(roll->roster); row++) {
        Person person = sheet_person(roll->roster, row);
        if (person_name_is_within(person.name, stem) || person_name_is_within(person.id, stem)) {
            return true;
        }
    }
    return groups_find(roll->groups, stem) ||
           directory_find_either(sheet_directory(roll->roster), stem) != PERSON_UNKNOWN;
}

static Doubt list_strays(const Roll *roll)
{
    const GArray *strays = roll->download->strays;
    Doubt doubt = DOUBT_NOBODY;
    for (size_t index = 0; index < strays->len; index++) {
        const Stray *stray = &g_array_index(strays, Stray, index);
        bool is_work = may_be_work(roll, stray);
        if (is_work) {
            doubt = DOUBT_ANYBODY;
        }
        if (is_work || stray->kind != STRAY_JUNK) {
            roll_warn(roll, "%s: is no student's, and is passed over%s%s", stray->name,
                      stray->cause ? ": " : "", stray->cause ?: "");
        }
    }
    return doubt;
}

static Doubt list_senders(const Roll *roll)
{
    Doubt doubt = DOUBT_NOBODY;
    for (size_t index = 0; roll->roster && index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        if (student->row < 0 && !sheet_is_test_account(roll->roster, student->person.id)) {
            doubt = MAX(doubt,
                        roll->download->platform == PLATFORM_NONE ? DOUBT_ANYBODY : DOUBT_ABSENT);
        } else if (student->sharing == SHARING_UNKNOWN) {
            g_autofree char *name = student_name_with_id(student);
            roll_warn(roll,
                      "the files of %s are under the name \"%s\"; if that is a group, give "
                      "--groups with that name, so that all its members get the mark",
                      name, student->sender->person.name);
            doubt = MAX(doubt, DOUBT_ABSENT);
        }
    }
    return doubt;
}

/* Why a student who has no work may have handed in all the same, or NULL. */
static const char *find_sign_of_work(const Roll *roll, const Student *student)
{
    if (roll->sheet && sheet_shows_submission(roll->sheet, student->row)) {
        return "the sheet shows a submission, but the download has none";
    }
    if (roll->may_be_group_work) {
        return "no work was found, but a member of their group may have handed it in";
    }
    if (roll->groups->list->len > 0 && !roll->groups->is_listed[student->row]) {
        return "no work was found, and the list of groups does not say whose group they are in";
    }
    return NULL;
}

static const char *find_missing_trouble(const Roll *roll, const Student *student, Doubt doubt)
{
    if (!student->sender && roll_is_excused(roll, student)) {
        return NULL;
    }
    if (!student->sender && !*roll_earlier_mark(roll, student)) {
        const char *trouble = find_sign_of_work(roll, student);
        if (trouble) {
            return trouble;
        }
    }
    /* Work that is under nobody of the roster is not in doubt on account of itself. */
    if (roll->roster && student->row < 0) {
        return NULL;
    }
    if (doubt == DOUBT_ANYBODY || (doubt == DOUBT_ABSENT && !student->sender)) {
        return "no work was found, but it may be among the files whose owner is not known";
    }
    return NULL;
}

bool accounting_check(const Roll *roll, GError **error)
{
    if (!check_entries(roll, error) || !check_rows(roll, error)) {
        return false;
    }
    Doubt of_strays = list_strays(roll);
    Doubt of_senders = list_senders(roll);
    for (size_t index = 0; index < roll->students->len; index++) {
        Student *student = roll_student(roll, index);
        student->missing_trouble = find_missing_trouble(roll, student, MAX(of_strays, of_senders));
    }
    return true;
}
