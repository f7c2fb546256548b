/*
 * A download, read as `judge grade` reads it. That code is given the course's people as its roster,
 * each under the id that the download has for them.
 */
#pragma once

#include "grading/students/class_list.h"
#include "site/course/exchange/known_people.h"
#include "site/course/exchange/sent_file.h"

typedef struct {
    KnownPeople *known;
    ClassList *class_list;
} DownloadClass;

/* `assignment` must outlive it. Clear it even after a failure. */
bool download_class_read(DownloadClass *read, const CourseAccess *access,
                         const Assignment *assignment, const SentFile *sent, GError **error);
void download_class_clear(DownloadClass *read);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DownloadClass, download_class_clear)

/* Who one of the class list is; NULL for a stranger, and for Canvas's Test Student. */
const KnownPerson *download_class_person(const DownloadClass *read, const Student *student);

/* Their member, if they are a student of the course; otherwise 0. */
gint64 download_class_student(const DownloadClass *read, const Student *student);
