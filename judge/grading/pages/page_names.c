#include "grading/pages/page_names.h"

enum { MAX_SLUG_BYTES = 60, TAG_DIGITS = 8 };

/* Plain letters, so that a link works in any browser and on any disk. */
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

static const char *key_of(Person person)
{
    return *person.id ? person.id : person.name;
}

static char *digest_of(Person person)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, key_of(person), -1);
}

/* A student is known by the download's id or by the roster's, and a run may have only one. */
static bool is_free_for(const ClassList *class_list, const Student *student, const char *digest,
                        const char *page)
{
    const char *owner = previous_run_page_owner(class_list->previous, page);
    if (!owner || strcmp(owner, digest) == 0) {
        return true;
    }
    if (student->row < 0) {
        return false;
    }
    g_autofree char *listed = digest_of(sheet_person(class_list->roster, student->row));
    return strcmp(owner, listed) == 0;
}

/* A name that plain letters cannot spell, or that is taken, gains a tag made from the id. */
static char *choose_page(const ClassList *class_list, const Student *student, const char *digest,
                         GHashTable *taken)
{
    g_autofree char *slug = make_person_slug(student->person);
    char *page = g_strdup_printf("feedback/%s.html", slug);
    if (g_str_is_ascii(key_of(student->person)) && is_free_for(class_list, student, digest, page) &&
        !g_hash_table_contains(taken, page)) {
        return page;
    }
    g_free(page);
    page = g_strdup_printf("feedback/%s_%.*s.html", slug, TAG_DIGITS, digest);
    /* Only a roster without ids can have two students with one key. */
    for (int number = 2; g_hash_table_contains(taken, page); number++) {
        g_free(page);
        page = g_strdup_printf("feedback/%s_%.*s_%d.html", slug, TAG_DIGITS, digest, number);
    }
    return page;
}

void page_names_assign(const ClassList *class_list)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < class_list->students->len; index++) {
        Student *student = class_list_student(class_list, index);
        g_autofree char *digest = digest_of(student->person);
        student->page = choose_page(class_list, student, digest, taken);
        g_hash_table_add(taken, student->page);
        previous_run_reserve_page(class_list->previous, student->page, digest);
    }
}
