/* The nodes, for an author who does not define them. This is put before the author's file. */

#ifdef JUDGE_DEFINES_LIST
typedef struct ListNode {
    int val;
    struct ListNode *next;
#ifdef __cplusplus
    ListNode(int first = 0, ListNode *rest = nullptr) : val(first), next(rest)
    {
    }
#endif
} ListNode;
#endif

#ifdef JUDGE_DEFINES_TREE
typedef struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
#ifdef __cplusplus
    TreeNode(int root = 0, TreeNode *on_left = nullptr, TreeNode *on_right = nullptr)
        : val(root), left(on_left), right(on_right)
    {
    }
#endif
} TreeNode;
#endif
