# Does not rule out a wrong guess.
least, most = 1, int(input())
while True:
    guess = (least + most) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        least = guess
    else:
        most = guess
