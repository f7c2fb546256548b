total=0
count=0
nota=int(input("¿Cuál es la nota? "))
while nota!=-1:
    total=total+nota
    count=count+1
    print(total)
    nota=int(input("¿Cuál es la nota? "))
if count==0:
    print("No marks")
else:
    print("Average: %.2f"%(total/count))