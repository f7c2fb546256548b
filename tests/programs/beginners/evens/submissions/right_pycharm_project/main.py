# This is a sample Python script.

# Press Shift+F10 to execute it or replace it with your code.


def get_evens(numbers):
    result = []
    for x in numbers:
        if x % 2 == 0:
            result.append(x)
    return result


# Press the green button in the gutter to run the script.
if __name__ == '__main__':
    n = int(input('Count: '))
    print('Type the numbers with spaces, for example 10 20 35')
    evens = get_evens(map(int, input().split()))
    if evens:
        print(*evens)
    else:
        print('none')
