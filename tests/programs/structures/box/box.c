typedef struct {
    char label[20];
    long long total;
} Box;

Box *boxCreate(char *label, int start)
{
    Box *box = malloc(sizeof(Box));
    sprintf(box->label, "%s\n\t", label);
    box->total = start;
    return box;
}

char *boxText(Box *obj, char *value)
{
    return value;
}
char boxLetter(Box *obj, char value)
{
    return value;
}
char **boxWords(Box *obj, char **value, int size, int *returnSize)
{
    *returnSize = size;
    return value;
}
int **boxGrid(Box *obj, int **value, int size, int *columns, int *returnSize, int **returnColumns)
{
    *returnSize = size;
    *returnColumns = columns;
    return value;
}
struct ListNode *boxChain(Box *obj, struct ListNode *value)
{
    return value;
}
const struct TreeNode *boxTree(Box *obj, struct TreeNode *value)
{
    return value;
}
void boxAdd(Box *obj, int amount)
{
    obj->total += amount;
}
long long box_get_total(Box *obj)
{
    return obj->total;
}
char *boxLabel(Box *obj)
{
    return obj->label;
}
int **boxStairs(Box *obj, int *returnSize, int **returnColumnSizes)
{
    static int steps[] = {1, 2}, sizes[] = {0, 1, 2}, *rows[] = {NULL, steps, steps};
    *returnSize = 3;
    *returnColumnSizes = sizes;
    return rows;
}
struct TreeNode *boxKnot(Box *obj)
{
    static struct TreeNode root = {1, &root, NULL};
    return &root;
}
