struct TreeNode {
    string note;
    int val;
    TreeNode *left, *right;
    TreeNode(int x, TreeNode *l, TreeNode *r) : val(x), left(l), right(r) {}
};

void mirror(vector<int> unused, TreeNode*& root) {
    if (!root) return;
    swap(root->left, root->right);
    mirror(unused, root->left);
    mirror(unused, root->right);
}
