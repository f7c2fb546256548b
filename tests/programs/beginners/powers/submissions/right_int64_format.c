#include <stdio.h>

int main()
{
	int a,b;
	__int64 i;   //int不够大
	printf("请输入A和B:");
	scanf("%d%d",&a,&b);
	printf("%5s%10s%14s\n","n","square","cube");
	for(i=a;i<=b;i++)
		printf("%5I64d%10I64d%14I64d\n",i,i*i,i*i*i);
	return 0;
 } 
