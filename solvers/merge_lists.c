/* Merge Two Lists: keep taking the smaller of the two front nodes. O(n + m) time. */

struct ListNode {
    int val;
    struct ListNode *next;
};

struct ListNode *merge_lists(struct ListNode *first, struct ListNode *second)
{
    struct ListNode start;
    struct ListNode *end = &start;
    while (first && second) {
        struct ListNode **smaller = first->val <= second->val ? &first : &second;
        end = end->next = *smaller;
        *smaller = end->next;
    }
    end->next = first ? first : second;
    return start.next;
}
