#include "site/http/self_signed.h"

#include <arpa/inet.h>
#include <gnutls/crypto.h>

enum {
    DAY_SECONDS = 24 * 60 * 60,
    VALID_DAYS = 820, /* Apple's systems refuse one of more than 825 */
    SERIAL_BYTES = 16,
    MAX_HOST_BYTES = 256,
};

static int add_host(gnutls_x509_crt_t certificate, const char *host)
{
    struct in6_addr address;
    if (inet_pton(AF_INET, host, &address) == 1) {
        return gnutls_x509_crt_set_subject_alt_name(certificate, GNUTLS_SAN_IPADDRESS, &address,
                                                    sizeof(struct in_addr), GNUTLS_FSAN_APPEND);
    }
    if (inet_pton(AF_INET6, host, &address) == 1) {
        return gnutls_x509_crt_set_subject_alt_name(certificate, GNUTLS_SAN_IPADDRESS, &address,
                                                    sizeof address, GNUTLS_FSAN_APPEND);
    }
    return gnutls_x509_crt_set_subject_alt_name(certificate, GNUTLS_SAN_DNSNAME, host,
                                                (unsigned)strlen(host), GNUTLS_FSAN_APPEND);
}

GStrv self_signed_hosts(gnutls_x509_crt_t certificate)
{
    g_autoptr(GStrvBuilder) hosts = g_strv_builder_new();
    for (unsigned index = 0;; index++) {
        char value[MAX_HOST_BYTES] = "";
        size_t size = sizeof value;
        int type = gnutls_x509_crt_get_subject_alt_name(certificate, index, value, &size, NULL);
        if (type < 0) {
            return g_strv_builder_end(hosts);
        }
        if (type == GNUTLS_SAN_DNSNAME) {
            g_strv_builder_add(hosts, value);
        } else if (type == GNUTLS_SAN_IPADDRESS) {
            char text[INET6_ADDRSTRLEN] = "";
            int family = size == sizeof(struct in_addr) ? AF_INET : AF_INET6;
            g_strv_builder_add(hosts, inet_ntop(family, value, text, sizeof text));
        }
    }
}

/* Firefox refuses a certificate that has the issuer and the serial number of another. */
static bool set_identity(gnutls_x509_crt_t certificate)
{
    guchar serial[SERIAL_BYTES];
    if (gnutls_rnd(GNUTLS_RND_NONCE, serial, sizeof serial) < 0) {
        return false;
    }
    serial[0] = 1; /* so that the number is positive, and begins with no zero */
    g_autofree char *name =
        g_strdup_printf("CN=judge %02x%02x%02x", serial[1], serial[2], serial[3]);
    return gnutls_x509_crt_set_version(certificate, 3) >= 0 &&
           gnutls_x509_crt_set_serial(certificate, serial, sizeof serial) >= 0 &&
           gnutls_x509_crt_set_dn(certificate, name, NULL) >= 0;
}

/* It begins a day ago, for a visitor whose clock is behind. */
static bool set_use(gnutls_x509_crt_t certificate)
{
    time_t start = time(NULL) - DAY_SECONDS;
    time_t end = start + (time_t)VALID_DAYS * DAY_SECONDS;
    return gnutls_x509_crt_set_activation_time(certificate, start) >= 0 &&
           gnutls_x509_crt_set_expiration_time(certificate, end) >= 0 &&
           gnutls_x509_crt_set_basic_constraints(certificate, 0, -1) >= 0 &&
           gnutls_x509_crt_set_key_usage(certificate, GNUTLS_KEY_DIGITAL_SIGNATURE) >= 0 &&
           gnutls_x509_crt_set_key_purpose_oid(certificate, GNUTLS_KP_TLS_WWW_SERVER, 0) >= 0;
}

static bool fill_and_sign(gnutls_x509_crt_t certificate, gnutls_x509_privkey_t key,
                          char *const *hosts)
{
    for (char *const *host = hosts; *host; host++) {
        if (add_host(certificate, *host) < 0) {
            return false;
        }
    }
    return set_identity(certificate) && set_use(certificate) &&
           gnutls_x509_crt_set_key(certificate, key) >= 0 &&
           gnutls_x509_crt_sign2(certificate, certificate, key, GNUTLS_DIG_SHA256, 0) >= 0;
}

static char *take_text(gnutls_datum_t datum)
{
    char *text = g_strndup((const char *)datum.data, datum.size);
    gnutls_free(datum.data);
    return text;
}

bool self_signed_make(char *const *hosts, char **pem, char **key_pem, GError **error)
{
    g_auto(gnutls_x509_privkey_t) key = NULL;
    g_auto(gnutls_x509_crt_t) certificate = NULL;
    gnutls_datum_t exported = {0};
    unsigned curve = GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1);
    if (gnutls_x509_privkey_init(&key) < 0 ||
        gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA, curve, 0) < 0 ||
        gnutls_x509_privkey_export2(key, GNUTLS_X509_FMT_PEM, &exported) < 0) {
        return error_system(error, "cannot make a key for HTTPS; give --cert and --key");
    }
    *key_pem = take_text(exported);
    if (gnutls_x509_crt_init(&certificate) < 0 || !fill_and_sign(certificate, key, hosts) ||
        gnutls_x509_crt_export2(certificate, GNUTLS_X509_FMT_PEM, &exported) < 0) {
        return error_system(error, "cannot make a certificate for HTTPS; give --cert and --key");
    }
    *pem = take_text(exported);
    return true;
}
