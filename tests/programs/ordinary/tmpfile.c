/* Uses the C library's temporary files, which ignore TMPDIR. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void)
{
    char word[8];
    char name[] = "/tmp/draftXXXXXX";
    FILE *unnamed = tmpfile();
    if (!unnamed || mkstemp(name) < 0 || fputs("ok\n", unnamed) < 0) {
        return 1;
    }
    rewind(unnamed);
    return !fgets(word, sizeof word, unnamed) || fputs(word, stdout) < 0 || unlink(name) != 0;
}
