#include <stdio.h>
#include <stdlib.h>

int main()
{
    int altura,i,j;
    printf("\n\tPROGRAMA PIRAMIDE\n\n");
    printf("\tIngrese la altura de la pir%cmide: ",160);
    scanf("%d",&altura);
    system("cls");
    for(i=1;i<=altura;i++){
        for(j=1;j<=altura-i;j++) printf(" ");
        for(j=1;j<=2*i-1;j++) printf("*");
        printf("\n");
    }
    return 0;
}
