#include <stdio.h>

int main(void)
{
    int year;
    scanf("%d", &year);
    puts(year % 4 == 0 ? "yes" : "no");
    return 0;
}
