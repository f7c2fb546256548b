function joinLists(lists: Array<ListNode | null>, close: boolean): ListNode | null {
    const before = new ListNode();
    let last = before;
    for (const head of lists) {
        for (last.next = head; last.next; last = last.next) {}
    }
    if (close) last.next = before.next;
    return before.next;
}
