class Stack:
    def __len__(self) -> int:
        raise NotImplementedError

    def push(self, item: int) -> None:
        raise NotImplementedError

    def pop(self) -> int:
        raise NotImplementedError
