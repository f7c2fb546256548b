#include "site/course/exchange/enrolment.h"

#include "site/contest/config/member_sheet.h"
#include "site/course/course_people.h"
#include "site/course/exchange/known_people.h"
#include "site/members/members.h"

/* NULL also if there is none. */
static Member *find_member(const CourseAccess *access, const ListedStudent *listed, GError **error)
{
    g_autoptr(Member) member = member_find(access->site, listed->login, error);
    if (!member && !*error) {
        member = member_find(access->site, listed->email, error);
    }
    if (member &&
        store_select_number(access->site->store, error,
                            "SELECT count(*) FROM course_members WHERE course = ? AND member = ?",
                            "ii", access->course->key, member->id) != 0) {
        refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                  "another student has that login or e-mail address");
        return NULL;
    }
    return g_steal_pointer(&member);
}

static char *propose_username(const ListedStudent *listed)
{
    if (config_is_username(listed->login)) {
        return g_strdup(listed->login);
    }
    if (config_is_username(listed->email)) {
        return g_strdup(listed->email);
    }
    g_autofree char *made =
        member_sheet_make_username(*listed->name ? listed->name : listed->student_id);
    return g_strdup(config_is_username(made) || !*made ? made : "student");
}

/* Puts a number after one that is taken. */
static char *choose_username(Site *site, const ListedStudent *listed, GError **error)
{
    g_autofree char *plain = propose_username(listed);
    if (!*plain) {
        refusal_set(error, REFUSED_BAD_REQUEST,
                    "it has no letter or digit to make a username from");
    }
    for (int number = 1; !*error; number++) {
        g_autofree char *username =
            number == 1 ? g_strdup(plain) : g_strdup_printf("%s.%d", plain, number);
        if (members_count_username_clashes(site, username, error) == 0) {
            return g_steal_pointer(&username);
        }
    }
    return NULL;
}

/* No two accounts have one name. Names are public, so one is never a whole e-mail address. */
static char *choose_name(Site *site, const ListedStudent *listed, const char *username,
                         GError **error)
{
    g_autofree char *plain =
        *listed->name ? g_strdup(listed->name) : g_strndup(username, strcspn(username, "@"));
    for (int number = 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup(plain) : g_strdup_printf("%s (%d)", plain, number);
        g_autoptr(GError) cause = NULL;
        if (members_check_new(site, (MemberFields){.username = username, .name = name}, &cause)) {
            return g_steal_pointer(&name);
        }
        if (!g_error_matches(cause, REFUSAL, REFUSED_CONFLICT)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
    }
}

static Member *add_member(Site *site, const ListedStudent *listed, GError **error)
{
    if (members_count(site, error) >= members_limit(site)) {
        refusal_set(error, REFUSED_CONFLICT, "the limit is %d accounts", members_limit(site));
        return NULL;
    }
    g_autofree char *username = choose_username(site, listed, error);
    g_autofree char *name = username ? choose_name(site, listed, username, error) : NULL;
    MemberFields fields = {.username = username, .name = name};
    gint64 id = name ? members_insert(site, fields, NULL, error) : 0;
    return id ? member_read(site, id, error) : NULL;
}

Member *enrolment_add(const CourseAccess *access, const ListedStudent *listed, const char *group,
                      bool *is_new, GError **error)
{
    CoursePlace place = {"student", listed->student_id, group};
    g_autoptr(Member) member = find_member(access, listed, error);
    *is_new = !member;
    if (!member && !*error && course_people_check_place(access, 0, place, error)) {
        member = add_member(access->site, listed, error);
    }
    if (!member || !course_people_set(access, member, place, error) ||
        !known_people_remember(access, member->id, listed, error)) {
        return NULL;
    }
    return g_steal_pointer(&member);
}
