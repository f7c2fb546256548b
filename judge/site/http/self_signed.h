/* Making a certificate that signs itself: thin glue over GnuTLS. */
#pragma once

#include "base/error.h"

#include <gnutls/x509.h>

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gnutls_x509_crt_t, gnutls_x509_crt_deinit, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gnutls_x509_privkey_t, gnutls_x509_privkey_deinit, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gnutls_certificate_credentials_t,
                                gnutls_certificate_free_credentials, NULL)

/* A new key, and a certificate for `hosts`. It can sign no other, so trusting it risks no more. */
bool self_signed_make(char *const *hosts, char **pem, char **key_pem, GError **error);

/* The names and addresses that a certificate is for. */
GStrv self_signed_hosts(gnutls_x509_crt_t certificate);
