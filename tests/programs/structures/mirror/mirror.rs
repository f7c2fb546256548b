use std::{cell::RefCell, rc::Rc};

type Link = Option<Rc<RefCell<TreeNode>>>;

struct TreeNode {
    val: i64,
    left: Link,
    right: Link,
}

fn mirror(unused: &[i32], root: Link) {
    if let Some(node) = root {
        let node = &mut *node.borrow_mut();
        std::mem::swap(&mut node.left, &mut node.right);
        mirror(unused, node.left.clone());
        mirror(unused, node.right.clone());
    }
}
