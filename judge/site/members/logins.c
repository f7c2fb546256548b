#include "site/members/logins.h"

#include "site/members/passwords.h"

/*
 * Failures for an account count for each address apart, so that a stranger cannot lock its owner
 * out. The limit for an address is high, since a whole room may share one.
 */
enum { FAILURES_PER_ACCOUNT = 10, FAILURES_PER_ADDRESS = 1000, TOKEN_CHARS = 40 };

#define FAILURES "failed logins"

struct KnownPasswords {
    GMutex lock;
    GHashTable *digests; /* a member's id -> the digest of their hash and their password */
};

KnownPasswords *logins_known_passwords_new(void)
{
    KnownPasswords *known = g_new(KnownPasswords, 1);
    g_mutex_init(&known->lock);
    known->digests = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return known;
}

void logins_known_passwords_free(KnownPasswords *known)
{
    g_mutex_clear(&known->lock);
    g_hash_table_unref(known->digests);
    g_free(known);
}

static bool is_known(KnownPasswords *known, const Member *member, const char *digest)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&known->lock);
    const char *own = g_hash_table_lookup(known->digests, GSIZE_TO_POINTER(member->id));
    return own && passwords_equal(own, digest);
}

static bool is_right(KnownPasswords *known, const Member *member, const char *password)
{
    if (member->listed_password) {
        return passwords_equal(member->listed_password, password);
    }
    if (!member->password_hash) {
        return false;
    }
    g_autofree char *digest = passwords_digest(member->password_hash, password);
    if (is_known(known, member, digest)) {
        return true;
    }
    if (!passwords_verify(member->password_hash, password)) {
        return false;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&known->lock);
    g_hash_table_insert(known->digests, GSIZE_TO_POINTER(member->id), g_steal_pointer(&digest));
    return true;
}

/* Each attempt counts as a failure until it has passed, so parallel guesses are limited too. */
Member *logins_check_password(Site *site, const char *address, const char *username,
                              const char *password, GError **error)
{
    g_autoptr(Member) member = member_find(site, username, error);
    g_autofree char *who = g_strjoin(" ", address, member ? member->username : "", NULL);
    if (*error || !rate_limit_take(site->rate_limits, FAILURES, who, FAILURES_PER_ACCOUNT, error)) {
        return NULL;
    }
    if (!rate_limit_take(site->rate_limits, FAILURES, address, FAILURES_PER_ADDRESS, error)) {
        rate_limit_give_back(site->rate_limits, FAILURES, who);
        return NULL;
    }
    if (!member || !is_right(site->known_passwords, member, password)) {
        refusal_set(error, REFUSED_UNAUTHORIZED, "the username or the password is wrong");
        return NULL;
    }
    rate_limit_give_back(site->rate_limits, FAILURES, who);
    rate_limit_give_back(site->rate_limits, FAILURES, address);
    if (member->is_disabled) {
        refusal_set(error, REFUSED_UNAUTHORIZED, "this account is disabled; ask the host");
        return NULL;
    }
    return g_steal_pointer(&member);
}

static gint64 oldest_login_ms(void)
{
    return site_now_ms() - LOGIN_DAYS * G_TIME_SPAN_DAY / 1000;
}

/* A cookie begins with its member's id. NULL unless they can log in. */
static Member *read_owner(Site *site, const char *cookie, GError **error)
{
    if (!cookie) {
        return NULL;
    }
    g_autoptr(Member) member = member_read(site, g_ascii_strtoll(cookie, NULL, 10), error);
    return member && member_secret(member) ? g_steal_pointer(&member) : NULL;
}

char *logins_begin(Site *site, const Member *member, GError **error)
{
    g_autofree char *token = passwords_random(TOKEN_CHARS);
    g_autofree char *cookie = g_strdup_printf("%" G_GINT64_FORMAT "-%s", member->id, token);
    g_autofree char *digest = passwords_digest(member_secret(member) ?: "", cookie);
    if (!store_change(site->store, error, "INSERT INTO logins VALUES (?, ?)", "si", digest,
                      site_now_ms())) {
        return NULL;
    }
    return g_steal_pointer(&cookie);
}

bool logins_end(Site *site, const char *cookie, GError **error)
{
    g_autoptr(Member) member = read_owner(site, cookie, error);
    if (!member) {
        return !*error;
    }
    g_autofree char *digest = passwords_digest(member_secret(member), cookie);
    return store_change(site->store, error, "DELETE FROM logins WHERE digest = ? OR time_ms < ?",
                        "si", digest, oldest_login_ms());
}

Member *logins_check_cookie(Site *site, const char *cookie, GError **error)
{
    g_autoptr(Member) member = read_owner(site, cookie, error);
    if (!member) {
        return NULL;
    }
    g_autofree char *digest = passwords_digest(member_secret(member), cookie);
    gint64 count = store_select_number(
        site->store, error, "SELECT count(*) FROM logins WHERE digest = ? AND time_ms >= ?", "si",
        digest, oldest_login_ms());
    return count > 0 ? g_steal_pointer(&member) : NULL;
}
