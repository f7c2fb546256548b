/*
 * How the runtime makes and follows nodes, whoever defined them. This is put after the author's
 * file. JUDGE_LIST_NODE and JUDGE_TREE_NODE are their types, if the problem has such nodes.
 */

#ifdef JUDGE_LIST_NODE
typedef JUDGE_LIST_NODE *JudgeList;

static void *judge_new_list_node(int judge_value)
{
    JudgeList judge_node = JUDGE_NEW_NODE(JUDGE_LIST_NODE);
    judge_node->val = judge_value;
    judge_node->next = NULL;
    return judge_node;
}

static int64_t judge_list_value(void *judge_node)
{
    return ((JudgeList)judge_node)->val;
}

static void *judge_list_link(void *judge_node, size_t judge_side)
{
    (void)judge_side;
    return &((JudgeList)judge_node)->next;
}

__attribute__((constructor)) static void judge_describe_lists(void)
{
    JudgeNodes judge_nodes = {1, judge_new_list_node, judge_list_value, judge_list_link};
    judge_lists = judge_nodes;
}
#endif

#ifdef JUDGE_TREE_NODE
typedef JUDGE_TREE_NODE *JudgeTree;

static void *judge_new_tree_node(int judge_value)
{
    JudgeTree judge_node = JUDGE_NEW_NODE(JUDGE_TREE_NODE);
    judge_node->val = judge_value;
    judge_node->left = NULL;
    judge_node->right = NULL;
    return judge_node;
}

static int64_t judge_tree_value(void *judge_node)
{
    return ((JudgeTree)judge_node)->val;
}

static void *judge_tree_link(void *judge_node, size_t judge_side)
{
    return judge_side == 0 ? &((JudgeTree)judge_node)->left : &((JudgeTree)judge_node)->right;
}

__attribute__((constructor)) static void judge_describe_trees(void)
{
    JudgeNodes judge_nodes = {2, judge_new_tree_node, judge_tree_value, judge_tree_link};
    judge_trees = judge_nodes;
}
#endif
