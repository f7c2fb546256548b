type Box struct {
	name  string
	total int
}

func Constructor(label string, start int) Box { return Box{label, start} }

func (this *Box) Text(value string) string        { return value }
func (this *Box) Letter(value rune) rune          { return value }
func (this *Box) Words(value []string) []string   { return value }
func (this *Box) Grid(value [][]int) [][]int      { return value }
func (this *Box) Chain(value *ListNode) *ListNode { return value }
func (this *Box) Tree(value *TreeNode) *TreeNode  { return value }
func (this Box) GetTotal() int                    { return this.total }
func (this *Box) Label() string                   { return this.name + "\n\t" }
func (this *Box) Stairs() [][]int                 { return [][]int{nil, {1}, {1, 2}} }

func (this *Box) Add(amount int) *Box {
	this.total += amount
	return this
}

func (this *Box) Knot() *TreeNode {
	root := &TreeNode{Val: 1}
	root.Left = root
	return root
}
