class Solution:
    def joinLists(self, lists, close):
        before = last = ListNode()
        for head in lists:
            last.next = head
            while last.next:
                last = last.next
        if close:
            last.next = before.next
        return before.next
