class Loud:
    def __del__(self):
        print("deleted")

def numbers():
    try:
        yield 1
    finally:
        print("closed")

loud = Loud()
started = numbers()
print(next(started), input())
