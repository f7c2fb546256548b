class TreeNode {
    constructor(val) { this.val = val; }
    swap() { [this.left, this.right] = [this.right, this.left]; }
}

var mirror = function(unused, root) {
    if (root === null) return;
    root.swap();
    mirror(unused, root.left);
    mirror(unused, root.right);
};
