/* Prints 3, and then 200 MB of white space. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    static char line[100 * 1000];
    memset(line, ' ', sizeof line - 1);
    puts("3");
    for (int count = 0; count < 2000; count++) {
        puts(line);
    }
}
