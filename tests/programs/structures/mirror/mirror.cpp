struct TreeNode {
    string note;
    int val;
    TreeNode *left, *right;
    explicit TreeNode(int x) : val(x), left(nullptr), right(nullptr) {}
};

void mirror(vector<int> unused, TreeNode*& root) {
    if (!root) return;
    swap(root->left, root->right);
    mirror(unused, root->left);
    mirror(unused, root->right);
}
