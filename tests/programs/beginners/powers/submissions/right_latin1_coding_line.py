# -*- coding: latin-1 -*-
import turtle

luvut = input("Syötä kaksi lukua välilyönnillä erotettuna. ").split()
a = int(luvut[0])
b = int(luvut[1])

print("n".rjust(5) + "square".rjust(10) + "cube".rjust(14))
for n in range(a, b + 1):
    print(str(n).rjust(5) + str(n**2).rjust(10) + str(n**3).rjust(14))
