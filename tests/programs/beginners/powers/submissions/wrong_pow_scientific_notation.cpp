#include <iostream>
#include <iomanip>
#include <math.h>
using namespace std;
int main()
{
    int a,b;
    cout<<"Δώσε δύο ακέραιους: "<<endl;
    cin>>a>>b;
    cout<<right<<setw(5)<<"n"<<setw(10)<<"square"<<setw(14)<<"cube"<<endl;
    for(int i=a;i<=b;i++)
        cout<<setw(5)<<i<<setw(10)<<pow(i,2.0)<<setw(14)<<pow(i,3.0)<<endl;
    return 0;
}
