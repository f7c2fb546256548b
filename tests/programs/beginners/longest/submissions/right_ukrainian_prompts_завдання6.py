from math import *

кількість = int(input('Скільки рядків? '))
рядки = []
for i in range(кількість):
    рядки.append(input(f'Рядок №{i+1} - '))

найдовший = max(рядки, key=len)
print('Longest:', найдовший)
print('Length:', len(найдовший))
