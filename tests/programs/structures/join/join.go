func joinLists(lists []*ListNode, close bool) *ListNode {
	before := &ListNode{}
	last := before
	for _, head := range lists {
		last.Next = head
		for last.Next != nil {
			last = last.Next
		}
	}
	if close {
		last.Next = before.Next
	}
	return before.Next
}
