#include "site/passwords.h"

#include <semaphore.h>
#include <sodium.h>
#include <unistd.h>

/* The least Argon2id that OWASP advises. */
enum { HASH_PASSES = 2, HASH_BYTES = 19 * 1024 * 1024, HASHES_AT_ONCE = 2 };

static sem_t turns;
static unsigned char sealing_key[crypto_secretbox_KEYBYTES];

typedef struct {
    unsigned char nonce[crypto_secretbox_NONCEBYTES];
    unsigned char box[crypto_secretbox_MACBYTES + sizeof(guint64)];
} Sealed;

bool secrets_init(GError **error)
{
    sem_init(&turns, 0, HASHES_AT_ONCE);
    if (sodium_init() < 0) {
        return error_system(error, "libsodium cannot start");
    }
    crypto_secretbox_keygen(sealing_key);
    return true;
}

char *secrets_hash(const char *password, GError **error)
{
    char hash[crypto_pwhash_argon2id_STRBYTES];
    TEMP_FAILURE_RETRY(sem_wait(&turns));
    int failure =
        crypto_pwhash_argon2id_str(hash, password, strlen(password), HASH_PASSES, HASH_BYTES);
    sem_post(&turns);
    if (failure) {
        error_system(error, "there is too little memory to hash a password");
        return NULL;
    }
    return g_strdup(hash);
}

bool secrets_verify(const char *hash, const char *password)
{
    TEMP_FAILURE_RETRY(sem_wait(&turns));
    int failure = crypto_pwhash_argon2id_str_verify(hash, password, strlen(password));
    sem_post(&turns);
    return !failure;
}

char *secrets_digest(const char *first, const char *second)
{
    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)first, strlen(first),
                                     second, -1);
}

bool secrets_equal(const char *first, const char *second)
{
    g_autofree char *one = secrets_digest("", first);
    g_autofree char *other = secrets_digest("", second);
    return sodium_memcmp(one, other, strlen(one)) == 0;
}

char *secrets_random(size_t length)
{
    static const char ALPHABET[] = "abcdefghjkmnpqrstuvwxyz23456789";
    char *text = g_malloc0(length + 1);
    for (size_t index = 0; index < length; index++) {
        text[index] = ALPHABET[randombytes_uniform(sizeof ALPHABET - 1)];
    }
    return text;
}

char *secrets_seal(guint64 number)
{
    Sealed sealed;
    char text[2 * sizeof sealed + 1];
    randombytes_buf(sealed.nonce, sizeof sealed.nonce);
    crypto_secretbox_easy(sealed.box, (const unsigned char *)&number, sizeof number, sealed.nonce,
                          sealing_key);
    return g_strdup(
        sodium_bin2hex(text, sizeof text, (const unsigned char *)&sealed, sizeof sealed));
}

bool secrets_unseal(const char *text, guint64 *number)
{
    Sealed sealed = {0};
    return sodium_hex2bin((unsigned char *)&sealed, sizeof sealed, text, strlen(text), NULL, NULL,
                          NULL) == 0 &&
           crypto_secretbox_open_easy((unsigned char *)number, sealed.box, sizeof sealed.box,
                                      sealed.nonce, sealing_key) == 0;
}
