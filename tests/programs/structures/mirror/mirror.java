class TreeNode {
    private int val;
    TreeNode left, right;

    TreeNode(int x) {
        val = x;
    }
}

void mirror(List<Integer> unused, TreeNode root) {
    if (root != null) {
        TreeNode left = root.left;
        root.left = root.right;
        root.right = left;
        mirror(unused, root.left);
        mirror(unused, root.right);
    }
}
