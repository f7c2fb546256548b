#include<stdio.h>
#include<locale.h>
int main()
{
    int nota, soma=0, qtd=0;
    float media;
    do{
        printf("Digite a nota do aluno\n");
        scanf("%i",&nota);
        if(nota!=-1){
            soma+=nota;
            qtd++;
        }
    }while(nota!=-1);

    if(qtd>0){
        media=soma/qtd; //cálculo da média
        printf("Average: %.2f",media);
    }else{
        printf("No marks");
    }
    return 0;
}