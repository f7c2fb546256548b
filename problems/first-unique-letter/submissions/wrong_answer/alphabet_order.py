# Takes the unique letter that comes first in the alphabet.
word = input()
unique = [letter for letter in "abcdefghijklmnopqrstuvwxyz" if word.count(letter) == 1]
print(word.index(unique[0]) + 1 if unique else 0)
