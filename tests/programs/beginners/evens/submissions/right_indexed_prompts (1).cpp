#include <bits/stdc++.h>
using namespace std;
int v[101],n,i,ok;
int main()
{
    cout<<"n=";cin>>n;
    for(i=1;i<=n;i++)
    {
        cout<<"v["<<i<<"]=";
        cin>>v[i];
    }
    cout<<endl;
    for(i=1;i<=n;i++)
        if(v[i]%2==0)
        {
            if(ok) cout<<" ";
            cout<<v[i];
            ok=1;
        }
    if(!ok) cout<<"none";
    return 0;
}
