def lines():
    try:
        yield input()
    finally:
        print("closed")

held = lines()
print(next(held))
