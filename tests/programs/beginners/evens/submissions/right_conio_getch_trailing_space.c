#include<stdio.h>
#include<conio.h>
int main()
{
    int a[100],i,n,flag=0;
    printf("Enter the size of array:-");
    scanf("%d",&n);
    printf("Enter %d elements:-",n);
    for(i=0;i<n;i++)
    {
        scanf("%d",&a[i]);
    }
    for(i=0;i<n;i++)
    {
        if(a[i]%2==0)
        {
            printf("%d ",a[i]);
            flag=1;
        }
    }
    if(flag==0)
    printf("none");
    getch();
    return 0;
}
