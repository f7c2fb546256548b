#include <stdio.h>

void main()
{
	int t, num, i, j, divisors;
	printf("How many numbers to check : ");
	scanf_s("%d", &t);
	for (i = 1; i <= t; i++)
	{
		printf("Number %d of %d : ", i, t);
		scanf_s("%d", &num);
		divisors = 0;
		for (j = 1; j <= num; j++)
			if (num % j == 0)
				divisors++;
		if (divisors == 2)
			printf("PRIME\n");
		else
			printf("NOT PRIME\n");
	}
}