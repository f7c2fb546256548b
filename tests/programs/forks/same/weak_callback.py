import weakref

def held():
    pass

box = [lambda: 1]
reference = weakref.ref(box[0], print.__call__)
print(input())
