/* Starts the best sum at 0. */
static int best;

static int gain(struct TreeNode *node)
{
    if (!node)
        return 0;
    int left = gain(node->left), right = gain(node->right);
    if (left + node->val + right > best)
        best = left + node->val + right;
    int down = node->val + (left > right ? left : right);
    return down > 0 ? down : 0;
}

int bestPathSum(struct TreeNode *root)
{
    gain(root);
    return best;
}
