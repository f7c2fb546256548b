#include "site/members/passwords.h"

#include <semaphore.h>
#include <sodium.h>
#include <unistd.h>

/* The least Argon2id that OWASP advises. */
enum { HASH_PASSES = 2, HASH_BYTES = 19 * 1024 * 1024, HASHES_AT_ONCE = 2 };

static sem_t hashing_slots;

bool passwords_init(GError **error)
{
    sem_init(&hashing_slots, 0, HASHES_AT_ONCE);
    if (sodium_init() < 0) {
        return error_system(error, "libsodium cannot start");
    }
    return true;
}

char *passwords_hash(const char *password, GError **error)
{
    char hash[crypto_pwhash_argon2id_STRBYTES];
    TEMP_FAILURE_RETRY(sem_wait(&hashing_slots));
    int failure =
        crypto_pwhash_argon2id_str(hash, password, strlen(password), HASH_PASSES, HASH_BYTES);
    sem_post(&hashing_slots);
    if (failure) {
        error_system(error, "there is too little memory to hash a password");
        return NULL;
    }
    return g_strdup(hash);
}

bool passwords_verify(const char *hash, const char *password)
{
    TEMP_FAILURE_RETRY(sem_wait(&hashing_slots));
    int failure = crypto_pwhash_argon2id_str_verify(hash, password, strlen(password));
    sem_post(&hashing_slots);
    return !failure;
}

char *passwords_digest(const char *first, const char *second)
{
    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)first, strlen(first),
                                     second, -1);
}

bool passwords_equal(const char *first, const char *second)
{
    g_autofree char *one = passwords_digest("", first);
    g_autofree char *other = passwords_digest("", second);
    return sodium_memcmp(one, other, strlen(one)) == 0;
}

char *passwords_random(size_t length)
{
    static const char ALPHABET[] = "abcdefghjkmnpqrstuvwxyz23456789";
    char *text = g_malloc0(length + 1);
    for (size_t index = 0; index < length; index++) {
        text[index] = ALPHABET[randombytes_uniform(sizeof ALPHABET - 1)];
    }
    return text;
}
