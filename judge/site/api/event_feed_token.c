#include "site/api/event_feed_token.h"

#include <sodium.h>

typedef struct {
    unsigned char nonce[crypto_secretbox_NONCEBYTES];
    unsigned char box[crypto_secretbox_MACBYTES + sizeof(guint64)];
} EventFeedToken;

static const unsigned char *process_key(void)
{
    static unsigned char key[crypto_secretbox_KEYBYTES];
    static gsize is_made;
    if (g_once_init_enter(&is_made)) {
        crypto_secretbox_keygen(key);
        g_once_init_leave(&is_made, 1);
    }
    return key;
}

char *event_feed_token_make(guint64 position)
{
    EventFeedToken token;
    randombytes_buf(token.nonce, sizeof token.nonce);
    crypto_secretbox_easy(token.box, (const unsigned char *)&position, sizeof position, token.nonce,
                          process_key());
    char text[2 * sizeof token + 1];
    sodium_bin2hex(text, sizeof text, (const unsigned char *)&token, sizeof token);
    return g_strdup(text);
}

bool event_feed_token_read(const char *text, guint64 *position)
{
    EventFeedToken token = {0};
    if (sodium_hex2bin((unsigned char *)&token, sizeof token, text, strlen(text), NULL, NULL,
                       NULL) != 0) {
        return false;
    }
    return crypto_secretbox_open_easy((unsigned char *)position, token.box, sizeof token.box,
                                      token.nonce, process_key()) == 0;
}
