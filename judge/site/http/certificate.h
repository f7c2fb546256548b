/* What the server proves itself with over HTTPS: a given certificate, or one of its own making. */
#pragma once

#include "base/error.h"

#define CERTIFICATE_FILE "https-certificate.pem"
#define CERTIFICATE_KEY_FILE "https-key.pem"

typedef struct {
    char *path;
    char *pem;
    char *key_pem;
    char *fingerprint; /* SHA-256, as browsers show it: "9F:2C:…" */
    bool is_self_made;
    char *note; /* what the host should be told about it, or NULL */
} Certificate;

/* From two PEM files. Fails with JUDGE_ERROR_INPUT unless they belong together. */
Certificate *certificate_load(const char *path, const char *key_path, GError **error);

/*
 * The self-made one that is kept in `folder`. It is made if there is none, and made again if it is
 * damaged, ends within half a year or lacks one of `hosts`, which are names or addresses.
 */
Certificate *certificate_provide(const char *folder, char *const *hosts, GError **error);

void certificate_free(Certificate *certificate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Certificate, certificate_free)
