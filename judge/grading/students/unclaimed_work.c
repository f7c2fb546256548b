#include "grading/students/unclaimed_work.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "grading/answers/attempt_files.h"

/* Who might be the owner of unclaimed work, from the fewest to the most. */
typedef enum {
    OWNED_BY_NOBODY,
    OWNED_BY_ABSENT, /* only those with no work at all: it is a document, or has a platform's id */
    OWNED_BY_ANYBODY,
} PossibleOwners;

/* A roster or a tool's file is nobody's, unless it has a student's name. */
static bool may_be_work(const ClassList *class_list, const SkippedEntry *entry)
{
    if (entry->kind == SKIPPED_UNKNOWN) {
        return true;
    }
    if (!class_list->roster || g_str_has_prefix(entry->name, "._")) {
        return false;
    }
    g_autofree char *stem = file_stem(entry->name + strspn(entry->name, "."));
    for (size_t row = 0; row < sheet_count(class_list->roster); row++) {
        Person person = sheet_person(class_list->roster, row);
        if (person_name_is_within(person.name, stem) || person_name_is_within(person.id, stem)) {
            return true;
        }
    }
    return student_groups_find(class_list->groups, stem) ||
           person_directory_find_either(sheet_directory(class_list->roster), stem) !=
               PERSON_UNKNOWN;
}

static PossibleOwners find_owners_of_file(const char *name)
{
    return attempt_files_is_document(name) ? OWNED_BY_ABSENT : OWNED_BY_ANYBODY;
}

static PossibleOwners warn_of_skipped_entries(const ClassList *class_list)
{
    const GArray *skipped = class_list->download->skipped;
    PossibleOwners owners = OWNED_BY_NOBODY;
    for (size_t index = 0; index < skipped->len; index++) {
        const SkippedEntry *entry = &g_array_index(skipped, SkippedEntry, index);
        bool is_work = may_be_work(class_list, entry);
        if (is_work) {
            owners = MAX(owners, find_owners_of_file(entry->name));
        }
        if (is_work || entry->kind != SKIPPED_JUNK) {
            class_list_warn(class_list, "%s: is no student's, and is passed over%s%s%s",
                            entry->name, entry->cause ? ": " : "", entry->cause ?: "",
                            is_work ? "; missing work gets no 0 until you rename or remove it"
                                    : "");
        }
    }
    return owners;
}

/* A short number among other words is more likely a version than an id. */
static bool is_mentioned(const char *name, const char *text)
{
    if (text_is_digits(name) && strlen(name) < 3) {
        return person_names_match(name, text);
    }
    return person_name_is_within(name, text);
}

static bool mentions_student(const ClassList *class_list, const char *text, const Student *student)
{
    Person listed = sheet_person(class_list->roster, student->row);
    const char *group = student->group ? student->group->name : "";
    const char *own = student->own ? student->own->person.name : "";
    return is_mentioned(listed.name, text) || is_mentioned(listed.id, text) ||
           is_mentioned(own, text) || is_mentioned(group, text);
}

GPtrArray *unclaimed_work_find_namesakes(const ClassList *class_list, const Student *unlisted)
{
    GPtrArray *namesakes = g_ptr_array_new();
    g_auto(GStrv) parts = pattern_split("\\(\\d\\)", 0, unlisted->person.name);
    for (size_t index = 0; *parts && index < class_list->students->len; index++) {
        Student *student = class_list_student(class_list, index);
        if (student->row >= 0 && mentions_student(class_list, *parts, student)) {
            g_ptr_array_add(namesakes, student);
        }
    }
    return namesakes;
}

/* A second folder for a student who has one may be the later work. */
static void doubt_namesakes(const ClassList *class_list, const Student *unlisted)
{
    g_autoptr(GPtrArray) namesakes = unclaimed_work_find_namesakes(class_list, unlisted);
    for (size_t index = 0; index < namesakes->len; index++) {
        Student *student = namesakes->pdata[index];
        if (student->submitter) {
            student->doubt = "the download has another submission that may be theirs";
        }
    }
}

/* An override for one who is not in the roster says that the teacher knows who it is. */
static bool is_unknown(const ClassList *class_list, const Student *student)
{
    return student->row < 0 && student->overrides->len == 0 &&
           !sheet_is_test_account(class_list->roster, student->person.id);
}

static PossibleOwners find_owners_of_unknown(const ClassList *class_list, const Student *student)
{
    if (class_list->download->platform != PLATFORM_NONE) {
        return OWNED_BY_ABSENT;
    }
    doubt_namesakes(class_list, student);
    return find_owners_of_file(((const Upload *)student->submitter->uploads->pdata[0])->shown);
}

static PossibleOwners warn_of_unknown_submitters(const ClassList *class_list)
{
    g_autoptr(GString) unknown = g_string_new(NULL);
    PossibleOwners owners = OWNED_BY_NOBODY;
    for (size_t index = 0; class_list->roster && index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (is_unknown(class_list, student)) {
            student_append_name(unknown, student);
            PossibleOwners own = find_owners_of_unknown(class_list, student);
            owners = MAX(owners, own);
        } else if (student->sharing == SHARING_UNKNOWN) {
            g_autofree char *name = student_name_with_id(student);
            class_list_warn(class_list,
                            "the files of %s are under the name \"%s\"; if that is a group, give "
                            "--groups with that name, so that all its members get the mark",
                            name, student->submitter->person.name);
            owners = MAX(owners, OWNED_BY_ABSENT);
        }
    }
    if (unknown->len > 0) {
        class_list_warn(
            class_list,
            "missing work gets no 0 while these are not in the class list: %s; correct their "
            "names, remove their files, or say in a comment in " OVERRIDES_FILE
            " that they have left",
            unknown->str);
    }
    return owners;
}

const char *unclaimed_work_find_awaited(const ClassList *class_list, const Student *student)
{
    if (class_list->sheet && sheet_shows_submission(class_list->sheet, student->row)) {
        return SHEET_SHOWS_WORK_DOUBT;
    }
    if (student->due > class_list->assignment->due &&
        student->due > g_get_real_time() / G_USEC_PER_SEC) {
        return "no work was found, but their extension has not run out";
    }
    return NULL;
}

/* Why a student who has no work may have handed in all the same, or NULL. */
static const char *find_sign_of_work(const ClassList *class_list, const Student *student)
{
    const char *awaited = unclaimed_work_find_awaited(class_list, student);
    if (awaited) {
        return awaited;
    }
    if (class_list->may_be_group_work) {
        return "no work was found, but a member of their group may have handed it in";
    }
    if (class_list->groups->list->len > 0 && !class_list->groups->is_listed[student->row]) {
        return "no work was found, and the list of groups does not say whose group they are in";
    }
    return NULL;
}

static const char *find_doubt_if_missing(const ClassList *class_list, const Student *student,
                                         PossibleOwners owners)
{
    if (!student->submitter && class_list_is_excused(class_list, student)) {
        return NULL;
    }
    if (!student->submitter && !*class_list_earlier_mark(class_list, student)) {
        const char *doubt = find_sign_of_work(class_list, student);
        if (doubt) {
            return doubt;
        }
    }
    /* A submission that is itself unclaimed does not put its own missing parts in doubt. */
    if (class_list->roster && student->row < 0) {
        return NULL;
    }
    if (owners == OWNED_BY_ANYBODY || (owners == OWNED_BY_ABSENT && !student->submitter)) {
        return "what is missing may be among the files whose owner is not known";
    }
    return NULL;
}

void unclaimed_work_raise_doubts(const ClassList *class_list)
{
    PossibleOwners of_skipped = warn_of_skipped_entries(class_list);
    PossibleOwners of_submitters = warn_of_unknown_submitters(class_list);
    for (size_t index = 0; index < class_list->students->len; index++) {
        Student *student = class_list_student(class_list, index);
        student->doubt_if_missing =
            find_doubt_if_missing(class_list, student, MAX(of_skipped, of_submitters));
    }
}
