class Counter {
    long total;

    Counter add(int amount) {
        total += amount;
        return this;
    }

    long getTotal() { return total; }
}

class Box extends Counter {
    private final String name;

    Box() { this("", 0); }

    private Box(String label, int start) {
        name = label;
        total = start;
    }

    String text(String value) { return value; }
    char letter(char value) { return value; }
    List<String> words(List<String> value) { return value; }
    int[][] grid(int[][] value) { return value; }
    ListNode chain(ListNode value) { return value; }
    TreeNode tree(TreeNode value) { return value; }
    String label() { return name + "\n\t"; }
    List<List<Integer>> stairs() { return List.of(List.of(), List.of(1), List.of(1, 2)); }

    TreeNode knot() {
        TreeNode root = new TreeNode(1);
        return root.left = root;
    }
}
