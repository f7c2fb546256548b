#include "site/http/certificate.h"

#include "base/file.h"
#include "site/http/self_signed.h"

#include <unistd.h>

enum {
    MAX_PEM_BYTES = 1024 * 1024,
    /* It is renewed only at a start, so it must outlast a season without one. */
    RENEWAL_SECONDS = 183 * 24 * 60 * 60,
    MAX_HOSTS = 64,
    SHA256_BYTES = 32,
};

void certificate_free(Certificate *certificate)
{
    g_free(certificate->path);
    g_free(certificate->pem);
    g_free(certificate->key_pem);
    g_free(certificate->fingerprint);
    g_free(certificate->note);
    g_free(certificate);
}

static char *read_pem(const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, MAX_PEM_BYTES, error);
    if (!content) {
        return NULL;
    }
    return g_strndup(g_bytes_get_data(content, NULL) ?: "", g_bytes_get_size(content));
}

static gnutls_datum_t as_datum(char *text)
{
    return (gnutls_datum_t){(unsigned char *)text, (unsigned)strlen(text)};
}

/* The first of its chain. NULL unless the key is that certificate's. */
static gnutls_x509_crt_t parse(const Certificate *certificate)
{
    gnutls_datum_t pem = as_datum(certificate->pem);
    gnutls_datum_t key = as_datum(certificate->key_pem);
    g_auto(gnutls_certificate_credentials_t) pair = NULL;
    g_auto(gnutls_x509_crt_t) parsed = NULL;
    gnutls_datum_t first = {0};
    if (gnutls_certificate_allocate_credentials(&pair) < 0 ||
        gnutls_certificate_set_x509_key_mem(pair, &pem, &key, GNUTLS_X509_FMT_PEM) < 0 ||
        gnutls_certificate_get_crt_raw(pair, 0, 0, &first) < 0 ||
        gnutls_x509_crt_init(&parsed) < 0 ||
        gnutls_x509_crt_import(parsed, &first, GNUTLS_X509_FMT_DER) < 0) {
        return NULL;
    }
    return g_steal_pointer(&parsed);
}

static char *format_fingerprint(gnutls_x509_crt_t parsed)
{
    guchar digest[SHA256_BYTES] = {0};
    size_t size = sizeof digest;
    gnutls_x509_crt_get_fingerprint(parsed, GNUTLS_DIG_SHA256, digest, &size);
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < sizeof digest; index++) {
        g_string_append_printf(text, "%s%02X", index ? ":" : "", digest[index]);
    }
    return g_string_free(text, FALSE);
}

Certificate *certificate_load(const char *path, const char *key_path, GError **error)
{
    g_autoptr(Certificate) certificate = g_new0(Certificate, 1);
    certificate->path = g_strdup(path);
    certificate->pem = read_pem(path, error);
    certificate->key_pem = certificate->pem ? read_pem(key_path, error) : NULL;
    if (!certificate->key_pem) {
        return NULL;
    }
    g_auto(gnutls_x509_crt_t) parsed = parse(certificate);
    if (!parsed) {
        error_input(error, "--cert and --key must be a certificate and its private key, both in "
                           "PEM, the key without a passphrase");
        return NULL;
    }
    certificate->fingerprint = format_fingerprint(parsed);
    if (gnutls_x509_crt_get_expiration_time(parsed) < time(NULL)) {
        certificate->note = g_strdup_printf("%s has expired, so browsers will warn of it", path);
    }
    return g_steal_pointer(&certificate);
}

/* NULL if it can stay. */
static char *find_reason_to_renew(gnutls_x509_crt_t parsed, char *const *hosts)
{
    time_t now = time(NULL);
    if (!parsed) {
        return g_strdup("it or its key was damaged or missing");
    }
    if (gnutls_x509_crt_get_expiration_time(parsed) < now + RENEWAL_SECONDS) {
        return g_strdup("it had expired, or would within half a year");
    }
    if (gnutls_x509_crt_get_activation_time(parsed) > now) {
        return g_strdup("it was not valid yet");
    }
    for (char *const *host = hosts; *host; host++) {
        if (!gnutls_x509_crt_check_hostname(parsed, *host)) {
            return g_strdup_printf("it was not for %s", *host);
        }
    }
    return NULL;
}

/* Earlier hosts stay, so that a laptop that moves between two networks settles on one. */
static GStrv join_hosts(char *const *hosts, gnutls_x509_crt_t earlier)
{
    g_auto(GStrv) earlier_hosts = earlier ? self_signed_hosts(earlier) : g_new0(char *, 1);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)hosts);
    guint count = g_strv_length((char **)hosts);
    for (char **host = earlier_hosts; *host && count < MAX_HOSTS; host++) {
        if (!g_strv_contains((const char *const *)hosts, *host)) {
            g_strv_builder_add(all, *host);
            count++;
        }
    }
    return g_strv_builder_end(all);
}

/* A new file, since GLib would give it the mode of the one that it replaces. */
static bool write_private(const char *path, const char *text, GError **error)
{
    unlink(path);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(path, text, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  S_IRUSR | S_IWUSR, &failure)) {
        return error_input(error, "cannot keep the server's certificate: %s", failure->message);
    }
    return true;
}

static Certificate *make(const char *path, const char *key_path, char *const *hosts, GError **error)
{
    g_autofree char *pem = NULL;
    g_autofree char *key_pem = NULL;
    if (!self_signed_make(hosts, &pem, &key_pem, error) ||
        !write_private(key_path, key_pem, error) || !write_private(path, pem, error)) {
        return NULL;
    }
    return certificate_load(path, key_path, error);
}

Certificate *certificate_provide(const char *folder, char *const *hosts, GError **error)
{
    g_autofree char *path = g_build_filename(folder, CERTIFICATE_FILE, NULL);
    g_autofree char *key_path = g_build_filename(folder, CERTIFICATE_KEY_FILE, NULL);
    bool had_one = file_is_regular(path);
    g_autoptr(Certificate) kept = certificate_load(path, key_path, NULL);
    g_auto(gnutls_x509_crt_t) parsed = kept ? parse(kept) : NULL;
    g_autofree char *reason = find_reason_to_renew(parsed, hosts);
    if (kept && !reason) {
        /* A copy of the folder may have opened it to others. */
        chmod(key_path, S_IRUSR | S_IWUSR);
        kept->is_self_made = true;
        return g_steal_pointer(&kept);
    }
    g_auto(GStrv) all_hosts = join_hosts(hosts, parsed);
    Certificate *made = make(path, key_path, all_hosts, error);
    if (!made) {
        return NULL;
    }
    made->is_self_made = true;
    if (had_one) {
        made->note =
            g_strdup_printf("%s was made again, because %s; browsers will ask again", path, reason);
    }
    return made;
}
