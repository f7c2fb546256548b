/* Moves on in both queues when their tickets are equal. */
struct ListNode *mergeLists(struct ListNode *a, struct ListNode *b)
{
    if (!a || !b)
        return a ? a : b;
    if (b->val < a->val)
        return mergeLists(b, a);
    a->next = mergeLists(a->next, a->val == b->val ? b->next : b);
    return a;
}
