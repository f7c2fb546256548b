n=eval(input("请输入整数的个数："))
ls=input("请输入{}个整数，用空格隔开：".format(n)).split()
ou=[]
for i in ls:
    if int(i)%2==0:   #判断偶数
        ou.append(i)
if ou==[]:
    print("none")
else:
    print(" ".join(ou))
