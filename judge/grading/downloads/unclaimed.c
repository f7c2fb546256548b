#include "grading/downloads/unclaimed.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "grading/downloads/handin_files.h"

/* Who might be the owner of unclaimed work, from the fewest to the most. */
typedef enum {
    DOUBT_NOBODY,
    DOUBT_ABSENT, /* only those with no work at all: it is a document, or has a platform's id */
    DOUBT_ANYBODY,
} Doubt;

/* A roster or a tool's file is nobody's, unless it has a student's name. */
static bool may_be_work(const ClassList *roll, const Stray *stray)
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

static Doubt doubt_of_file(const char *name)
{
    return handin_files_is_document(name) ? DOUBT_ABSENT : DOUBT_ANYBODY;
}

static Doubt list_strays(const ClassList *roll)
{
    const GArray *strays = roll->download->strays;
    Doubt doubt = DOUBT_NOBODY;
    for (size_t index = 0; index < strays->len; index++) {
        const Stray *stray = &g_array_index(strays, Stray, index);
        bool is_work = may_be_work(roll, stray);
        if (is_work) {
            doubt = MAX(doubt, doubt_of_file(stray->name));
        }
        if (is_work || stray->kind != STRAY_JUNK) {
            class_list_warn(roll, "%s: is no student's, and is passed over%s%s%s", stray->name,
                            stray->cause ? ": " : "", stray->cause ?: "",
                            is_work ? "; missing work gets no 0 until you rename or remove it"
                                    : "");
        }
    }
    return doubt;
}

/* A short number among other words is more likely a version than an id. */
static bool is_mentioned(const char *name, const char *text)
{
    if (text_is_digits(name) && strlen(name) < 3) {
        return person_names_match(name, text);
    }
    return person_name_is_within(name, text);
}

/* A second folder for a student who has one may be the later work. */
static void doubt_namesakes(const ClassList *roll, const Student *unlisted)
{
    g_auto(GStrv) parts = pattern_split("\\(\\d\\)", 0, unlisted->person.name);
    for (size_t index = 0; *parts && index < roll->students->len; index++) {
        Student *student = class_list_student(roll, index);
        if (student->row < 0 || !student->sender) {
            continue;
        }
        Person listed = sheet_person(roll->roster, student->row);
        const char *group = student->group ? student->group->name : "";
        const char *own = student->own ? student->own->person.name : "";
        if (is_mentioned(listed.name, *parts) || is_mentioned(listed.id, *parts) ||
            is_mentioned(own, *parts) || is_mentioned(group, *parts)) {
            student->trouble = "the download has another submission that may be theirs";
        }
    }
}

/* An override for one who is not in the roster says that the teacher knows who it is. */
static bool is_unknown(const ClassList *roll, const Student *student)
{
    return student->row < 0 && student->overrides->len == 0 &&
           !sheet_is_test_account(roll->roster, student->person.id);
}

static Doubt doubt_of_unknown(const ClassList *roll, const Student *student)
{
    if (roll->download->platform != PLATFORM_NONE) {
        return DOUBT_ABSENT;
    }
    doubt_namesakes(roll, student);
    return doubt_of_file(((const Upload *)student->sender->uploads->pdata[0])->shown);
}

static Doubt list_senders(const ClassList *roll)
{
    g_autoptr(GString) unknown = g_string_new(NULL);
    Doubt doubt = DOUBT_NOBODY;
    for (size_t index = 0; roll->roster && index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (is_unknown(roll, student)) {
            student_append_name(unknown, student);
            Doubt own = doubt_of_unknown(roll, student);
            doubt = MAX(doubt, own);
        } else if (student->sharing == SHARING_UNKNOWN) {
            g_autofree char *name = student_name_with_id(student);
            class_list_warn(roll,
                            "the files of %s are under the name \"%s\"; if that is a group, give "
                            "--groups with that name, so that all its members get the mark",
                            name, student->sender->person.name);
            doubt = MAX(doubt, DOUBT_ABSENT);
        }
    }
    if (unknown->len > 0) {
        class_list_warn(
            roll,
            "missing work gets no 0 while these are not in the class list: %s; correct their "
            "names, remove their files, or say in a comment in " OVERRIDES_FILE
            " that they have left",
            unknown->str);
    }
    return doubt;
}

/* Why a student who has no work may have handed in all the same, or NULL. */
static const char *find_sign_of_work(const ClassList *roll, const Student *student)
{
    if (roll->sheet && sheet_shows_submission(roll->sheet, student->row)) {
        return "the sheet shows a submission, but the download has none";
    }
    if (student->due > roll->assignment->due && student->due > g_get_real_time() / G_USEC_PER_SEC) {
        return "no work was found, but their extension has not run out";
    }
    if (roll->may_be_group_work) {
        return "no work was found, but a member of their group may have handed it in";
    }
    if (roll->groups->list->len > 0 && !roll->groups->is_listed[student->row]) {
        return "no work was found, and the list of groups does not say whose group they are in";
    }
    return NULL;
}

static const char *find_missing_trouble(const ClassList *roll, const Student *student, Doubt doubt)
{
    if (!student->sender && class_list_is_excused(roll, student)) {
        return NULL;
    }
    if (!student->sender && !*class_list_earlier_mark(roll, student)) {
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
        return "what is missing may be among the files whose owner is not known";
    }
    return NULL;
}

void unclaimed_raise_doubts(const ClassList *roll)
{
    Doubt of_strays = list_strays(roll);
    Doubt of_senders = list_senders(roll);
    for (size_t index = 0; index < roll->students->len; index++) {
        Student *student = class_list_student(roll, index);
        student->missing_trouble = find_missing_trouble(roll, student, MAX(of_strays, of_senders));
    }
}
