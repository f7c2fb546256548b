/* Looks for each letter again only after its place. */
#include <string.h>

int firstUniqueLetter(char *word)
{
    for (int i = 0; word[i]; i++) {
        if (!strchr(word + i + 1, word[i]))
            return i + 1;
    }
    return 0;
}
