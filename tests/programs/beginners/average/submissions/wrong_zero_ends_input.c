#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>

int main(void)
{
	int m, n = 0;
	double total = 0;

	puts("Type the marks one by one, finish with -1");
	while (1)
	{
		printf("> ");
		scanf("%d", &m);
		if (m <= 0) break;
		total += m;
		n++;
	}
	if (n == 0) puts("No marks");
	else printf("Average: %.2lf\n", total / n);
}
