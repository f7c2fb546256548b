class Box {
    string name;
    long long total;

public:
    Box(string label, int start) : name{label}, total(start) {}
    string text(const string& value) { return value; }
    char letter(char value) { return value; }
    vector<string> words(vector<string>& value) { return value; }
    vector<vector<int>> grid(vector<vector<int>> value) { return value; }
    ListNode* chain(ListNode* value) { return value; }
    TreeNode* tree(TreeNode* value) { return value; }
    Box& add(int amount) { total += amount; return *this; }
    long long getTotal() const;
    string label() { return name + "\n\t"; }
    vector<vector<int>> stairs() { return {{}, {1}, {1, 2}}; }
    TreeNode* knot() { TreeNode *root = new TreeNode(1); return root->left = root; }
};

long long Box::getTotal() const { return total; }
