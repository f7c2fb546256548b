struct ListNode *joinLists(struct ListNode **lists, int listsSize, bool close)
{
    ListNode before = {0, NULL};
    ListNode *last = &before;
    for (int i = 0; i < listsSize; i++) {
        for (last->next = lists[i]; last->next; last = last->next) {
        }
    }
    if (close)
        last->next = before.next;
    return before.next;
}
