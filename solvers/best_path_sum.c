/* Best Path in a Tree: each node joins the best ways down on its two sides. O(n) time. */

struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
};

static int max(int a, int b)
{
    return a > b ? a : b;
}

/* What going down from `node` can add to a path, which may also stop before it. */
static int gain(const struct TreeNode *node, int *best)
{
    if (!node)
        return 0;
    int left = gain(node->left, best);
    int right = gain(node->right, best);
    *best = max(*best, left + node->val + right);
    return max(0, node->val + max(left, right));
}

int best_path_sum(struct TreeNode *root)
{
    int best = root->val;
    gain(root, &best);
    return best;
}
