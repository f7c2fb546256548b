#include<iostream>
int main(){
    int t;
    std::cin>>t;
    while(t--){
        int n;
        std::cin>>n;
        bool p=n>1;
        for(int i=2;i*i<n;i++){
            if(n%i==0){p=false;break;}
        }
        if(p) std::cout<<"PRIME\n";
        else std::cout<<"NOT PRIME\n";
    }
}