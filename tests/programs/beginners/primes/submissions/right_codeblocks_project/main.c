#include <stdio.h>
#include <stdlib.h>
#include <math.h>

int primo(int n)
{
    int i;
    if(n<2) return 0;
    for(i=2;i<=sqrt(n);i++)
        if(n%i==0) return 0;
    return 1;
}

int main()
{
    int t,n;
    printf("quanti numeri vuoi inserire\n");
    scanf("%d",&t);
    while(t>0)
    {
        printf("inserisci un numero\n");
        scanf("%d",&n);
        if(primo(n)) printf("PRIME\n");
        else printf("NOT PRIME\n");
        t--;
    }
    return 0;
}
