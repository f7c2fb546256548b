class Solution {
public:
    ListNode* joinLists(vector<ListNode*>& lists, bool close) {
        ListNode *before = new ListNode(-1), *last = before;
        for (ListNode *head : lists) {
            for (last->next = head; last->next; last = last->next) {}
        }
        if (close) last->next = before->next;
        return before->next;
    }
};
