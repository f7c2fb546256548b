#include <stdio.h>
#include <stdlib.h>

/* run this program using the console pauser or add your own getch, system("pause") or input loop */

int main(int argc, char *argv[]) {
	int mark,count=0;
	float sum=0;
	
	printf("Enter mark #%d (-1 to stop): ",count+1);
	scanf("%d",&mark);
	while(mark!=-1){
		sum=sum+mark;
		count++;
		printf("Enter mark #%d (-1 to stop): ",count+1);
		scanf("%d",&mark);
	}
	if(count==0)
	printf("No marks\n");
	else
	printf("Average: %.2f\n",sum/count);
	
	system("PAUSE");
	return 0;
}
