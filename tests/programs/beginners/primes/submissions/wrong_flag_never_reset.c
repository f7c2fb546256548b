#include <stdio.h>
#include <conio.h>

main()
{
	int adet,sayi,i,j,bolundu=0;
	printf("Kac sayi gireceksiniz..:");
	scanf("%d",&adet);
	for(i=0;i<adet;i++){
		printf("%d. sayiyi giriniz..:",i+1);
		scanf("%d",&sayi);
		for(j=2;j<sayi;j++){
			if(sayi%j==0) bolundu=1;
		}
		if(bolundu==1 || sayi==1) printf("NOT PRIME\n");
		else printf("PRIME\n");
	}
	getch();
}
