#include <stdio.h>
#include <string.h>

int main(void)
{
    double left = 0;
    double right = 0;
    char operation = 0;
    printf("First number: ");
    int read = scanf("%lf", &left);
    printf("Operator: ");
    read += scanf(" %c", &operation);
    printf("Second number: ");
    read += scanf("%lf", &right);
    const char *operations = "+-*/";
    const char *known = strchr(operations, operation);
    if (read != 3 || !known || (operation == '/' && right == 0)) {
        puts("error");
        return 0;
    }
    const double results[] = {left + right, left - right, left * right, left / right};
    printf("Result: %.2f\n", results[known - operations]);
    return 0;
}
