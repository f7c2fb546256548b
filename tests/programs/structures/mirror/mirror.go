type TreeNode struct {
	left, right *TreeNode
	val         int32
}

func mirror(unused []int, root *TreeNode) {
	if root != nil {
		root.left, root.right = root.right, root.left
		mirror(unused, root.left)
		mirror(unused, root.right)
	}
}
