impl Solution {
    pub fn join_lists(lists: Vec<Option<Box<ListNode>>>, close: bool) -> Option<Box<ListNode>> {
        let mut before = ListNode::new(0);
        let mut last = &mut before;
        for head in lists {
            last.next = head;
            while last.next.is_some() {
                last = last.next.as_mut().unwrap();
            }
        }
        if close {
            let last: *mut ListNode = last;
            unsafe { (*last).next = std::ptr::read(&before.next) };
        }
        before.next
    }
}
