type List = Option<std::boxed::Box<ListNode>>;
type Tree = Option<Rc<RefCell<TreeNode>>>;

struct Box {
    name: String,
    total: i64,
}

impl Box {
    fn new(label: &str, start: i64) -> Self { Box { name: label.to_owned() + "\n\t", total: start } }
    fn text(&self, value: String) -> String { value }
    fn letter(&self, value: char) -> char { value }
    fn words<'a>(&self, value: &'a [&'a str]) -> &'a [&'a str] { value }
    fn grid(&self, value: Vec<Vec<i32>>) -> Vec<Vec<i32>> { value }
    fn chain(&self, value: List) -> List { value }
    fn tree(&self, value: Tree) -> Tree { value }
    fn get_total(&self) -> i64 { self.total }
    fn label(&self) -> &str { &self.name }
    fn stairs(&self) -> Vec<Vec<i32>> { vec![vec![], vec![1], vec![1, 2]] }

    fn add(&mut self, amount: i64) -> &mut Self {
        self.total += amount;
        self
    }

    fn knot(&self) -> Tree {
        let root = Rc::new(RefCell::new(TreeNode::new(1)));
        root.borrow_mut().left = Some(root.clone());
        Some(root)
    }
}
