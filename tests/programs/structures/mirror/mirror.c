typedef struct TreeNode {
    struct TreeNode *left, *right;
    char colour;
    long val;
} Node;

void mirror(int *unused, int unusedSize, Node *root)
{
    if (!root)
        return;
    Node *left = root->left;
    root->left = root->right;
    root->right = left;
    mirror(unused, unusedSize, root->left);
    mirror(unused, unusedSize, root->right);
}
