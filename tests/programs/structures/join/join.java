package lists;

class Solution {
    public ListNode joinLists(ListNode[] lists, boolean close) {
        ListNode before = new ListNode(0, null);
        ListNode last = before;
        for (ListNode head : lists) {
            last.next = head;
            while (last.next != null) {
                last = last.next;
            }
        }
        if (close) {
            last.next = before.next;
        }
        return before.next;
    }
}
