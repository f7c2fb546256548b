#include<stdio.h>
#include<string.h>
int main()
{
	char line[100],best[100]="";
	int n,i;
	printf("Enter how many strings=");
	scanf("%d",&n);
	fflush(stdin);
	for(i=1;i<=n;i++)
	{
		printf("Enter string %d=",i);
		gets(line);
		if(strlen(line)>strlen(best))
			strcpy(best,line);
	}
	printf("\nLongest: %s",best);
	printf("\nLength: %d",(int)strlen(best));
	return 0;
}
