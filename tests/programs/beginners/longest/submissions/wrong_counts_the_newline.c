#include <stdio.h>
#include <string.h>
#define MAX 100

int main()
{
    char radek[MAX], nejdelsi[MAX];
    int n, max = 0;
    printf("Zadej pocet radku:\n");
    scanf("%d", &n);
    getchar();
    printf("Zadej radky:\n");
    for (int i = 0; i < n; i++) {
        fgets(radek, MAX, stdin);
        int delka = strlen(radek);
        if (delka > max) {
            max = delka;
            strcpy(nejdelsi, radek);
        }
    }
    printf("Longest: %s", nejdelsi);
    printf("Length: %d\n", max);
    return 0;
}
