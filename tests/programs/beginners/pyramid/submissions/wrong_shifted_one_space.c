#include <stdio.h>
int main()
{
    int rows, i, s, k;
    printf("Enter number of rows: ");
    scanf("%d", &rows);
    for (i = 1; i <= rows; i++)
    {
        for (s = i; s <= rows; s++)
            printf(" ");
        for (k = 1; k < 2 * i; k++)
            printf("*");
        printf("\n");
    }
    getchar();
    getchar();
    return 0;
}
