#include "site/course/exchange/download_class.h"

#include "base/csv.h"
#include "engine/boxed_unpack.h"
#include "grading/students/class_list_read.h"
#include "site/course/versions/version_folder.h"

#define ROSTER_FILE "roster.csv"

typedef struct {
    const CourseAccess *access;
    const SentFile *sent;
} Unpacking;

static char *unpack_in_box(void *context, const char *path, GHashTable *left_out, GError **error)
{
    const Unpacking *unpacking = context;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    g_autofree char *place = g_build_filename(unpacking->sent->folder, digest, NULL);
    return boxed_unpack_download(unpacking->access->site->engine->box_config, path,
                                 unpacking->sent->name, place, left_out, error);
}

void download_class_clear(DownloadClass *read)
{
    g_clear_pointer(&read->class_list, class_list_free);
    g_clear_pointer(&read->known, known_people_free);
}

const KnownPerson *download_class_person(const DownloadClass *read, const Student *student)
{
    bool is_known = student->row >= 0 && (size_t)student->row < known_people_count(read->known);
    return is_known ? known_people_at(read->known, student->row) : NULL;
}

gint64 download_class_student(const DownloadClass *read, const Student *student)
{
    const KnownPerson *person = download_class_person(read, student);
    return person && person->is_student ? person->member : 0;
}

/* By known person: their submitter, or NULL. */
static const Submitter **match_submitters(const KnownPeople *known, const Download *download)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)listed_student_free);
    for (size_t index = 0; index < download->submitters->len; index++) {
        const Submitter *submitter = download->submitters->pdata[index];
        g_ptr_array_add(list, listed_student_new(download->platform, submitter->person));
    }
    g_autofree int *found = known_people_match(known, list);
    const Submitter **submitters = g_new0(const Submitter *, known_people_count(known) + 1);
    for (size_t index = 0; index < list->len; index++) {
        if (found[index] >= 0) {
            submitters[found[index]] = download->submitters->pdata[index];
        }
    }
    return submitters;
}

/*
 * In this assignment; "" for none. Students may give two groups one name, and then neither is the
 * one that a download means.
 */
static char *read_group(const CourseAccess *access, const KnownPerson *person, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT group_name || iif(EXISTS (SELECT 1 FROM works WHERE assignment = w.assignment"
        "  AND key != w.key AND text_key(coalesce(group_name, '')) = text_key(w.group_name))"
        "  AND roster_key IS NULL, ' (' || key || ')', '')"
        " FROM assignment_students s JOIN works w ON key = work"
        " WHERE s.assignment = ? AND member = ? AND group_name IS NOT NULL",
        "ii", access->assignment->key, person->member);
    bool has_group = person->is_student && store_next(rows, error);
    return g_strdup(has_group ? store_text(rows, 0) : "");
}

static void append_row(GString *roster, Platform platform, Person person, const char *group)
{
    const char *const cells[] = {person.name, person.id, group, "-"};
    csv_append_row(roster, cells, platform == PLATFORM_CANVAS ? 4 : 3);
}

/* Canvas may have a group's name with a student's id, so there the name is never the download's. */
static void append_person(GString *roster, Platform platform, const KnownPerson *person,
                          const Submitter *submitter, const char *group)
{
    g_autofree char *no_id = g_strdup_printf("account/%" G_GINT64_FORMAT, person->member);
    Person listed = {no_id, (char *)known_people_listed_name(person)};
    if (platform == PLATFORM_CANVAS) {
        listed.id = (char *)known_people_platform_id(person, platform) ?: no_id;
    }
    if (submitter) {
        listed.id = submitter->person.id;
    }
    if (submitter && platform != PLATFORM_CANVAS) {
        listed.name = submitter->person.name;
    }
    append_row(roster, platform, listed, group);
}

/* It is a teacher's own, and so raises no doubt about anybody's missing work. */
static void append_test_student(GString *roster, const Download *download,
                                const Submitter *const *matched, size_t count)
{
    for (size_t index = 0; index < download->submitters->len; index++) {
        const Submitter *submitter = download->submitters->pdata[index];
        bool is_test = person_names_match(submitter->person.name, "Test Student");
        for (size_t at = 0; is_test && at < count; at++) {
            is_test = matched[at] != submitter;
        }
        if (is_test) {
            append_row(roster, PLATFORM_CANVAS, submitter->person, "");
        }
    }
}

static char *make_roster(const CourseAccess *access, const KnownPeople *known,
                         const Download *download, bool *has_groups, GError **error)
{
    Platform platform = download->platform;
    g_autoptr(GString) roster = g_string_new(
        platform == PLATFORM_CANVAS ? "Student,ID,Group,Section\n" : "name,id,group\n");
    g_autofree const Submitter **submitters = match_submitters(known, download);
    for (size_t index = 0; index < known_people_count(known) && !*error; index++) {
        const KnownPerson *person = known_people_at(known, index);
        g_autofree char *group = read_group(access, person, error);
        *has_groups = *has_groups || *group;
        append_person(roster, platform, person, submitters[index], group);
    }
    if (platform == PLATFORM_CANVAS) {
        append_test_student(roster, download, submitters, known_people_count(known));
    }
    return *error ? NULL : g_strdup(roster->str);
}

bool download_class_read(DownloadClass *read, const CourseAccess *access,
                         const Assignment *assignment, const SentFile *sent, GError **error)
{
    Unpacking unpacking = {access, sent};
    DownloadUnpacker unpacker = {unpack_in_box, &unpacking};
    g_autoptr(Download) download =
        download_read(sent->path, NULL, assignment, NULL, &unpacker, error);
    if (download && download_is_anonymous(download)) {
        return error_input(error, "%s: hides the students' names; reveal them, and download again",
                           sent->name);
    }
    read->known = download ? known_people_read(access, error) : NULL;
    bool has_groups = false;
    g_autofree char *roster =
        read->known ? make_roster(access, read->known, download, &has_groups, error) : NULL;
    if (!roster || !version_folder_write_text(sent->folder, ROSTER_FILE, roster, error)) {
        return false;
    }
    g_autofree char *path = g_build_filename(sent->folder, ROSTER_FILE, NULL);
    ClassListPaths paths = {.submissions = sent->path,
                            .sheet = path,
                            .column = "Mark",
                            .groups = has_groups ? path : NULL,
                            .unpacker = &unpacker};
    read->class_list = class_list_read(assignment, paths, error);
    if (read->class_list &&
        sheet_count(read->class_list->roster) < known_people_count(read->known)) {
        return error_input(error, "a student has the name of Canvas's Test Student; change it");
    }
    return read->class_list != NULL;
}
