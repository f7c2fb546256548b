import unittest

from stack import Stack  # type: ignore


class TestStack(unittest.TestCase):
    def test_push_adds_an_item(self) -> None:
        stack = Stack()
        stack.push(7)
        self.assertEqual(len(stack), 1)

    def test_pop_returns_the_newest(self) -> None:
        stack = Stack()
        stack.push(1)
        stack.push(2)
        self.assertEqual([stack.pop(), stack.pop()], [2, 1])

    def test_pop_on_an_empty_stack_raises(self) -> None:
        with self.assertRaises(IndexError):
            Stack().pop()
