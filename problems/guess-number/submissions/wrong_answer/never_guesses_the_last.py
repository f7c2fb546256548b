# Ends when one number is left.
least, most = 1, int(input())
while least < most:
    guess = (least + most) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        least = guess + 1
    else:
        most = guess - 1
