#include <stdio.h>

int square(int x) { return x * x; }
int cube(int x) { return x * x * x; }

int main(void)
{
	int a, b;
	printf("Unesite granice intervala: \n");
	scanf_s("%d %d", &a, &b);
	printf("%5s%10s%14s\n", "n", "square", "cube");
	while (a <= b)
	{
		printf("%5d%10d%14d\n", a, square(a), cube(a));
		a++;
	}
	return 0;
}
