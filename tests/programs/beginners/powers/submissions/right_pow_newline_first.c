#include <stdio.h>
#include <math.h>
#include <string.h>

int main(){
    int from, to, x;
    printf("This program prints squares and cubes.\n");
    printf("Give A and B (e.g. 1 5) ");
    scanf("%d %d", &from, &to);
    printf("\n    n    square          cube");
    for(x = from; x <= to; x++){
        printf("\n%5d%10.0f%14.0f", x, pow(x,2), pow(x,3));
    }
    return 0;
}