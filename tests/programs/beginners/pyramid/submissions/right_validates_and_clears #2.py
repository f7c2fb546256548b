import os
import time
os.system('cls')

n = 0
while n < 1 or n > 20:
    try:
        n = int(input('Höjd på pyramiden>>> '))
    except ValueError:
        print('Skriv ett heltal!')

for rad in range(n):
    print(('*' * (2*rad+1)).center(2*n-1))
    time.sleep(0.05)
