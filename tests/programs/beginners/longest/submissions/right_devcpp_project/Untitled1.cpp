#include <iostream>
#include <string>
using namespace std;

int main(int argc, char** argv) {
	int n;
	string lines[50];
	cout<<"Ilang linya? ";
	cin>>n;
	cin.ignore();
	for(int i=0;i<n;i++){
		cout<<"["<<i+1<<"/"<<n<<"] ";
		getline(cin,lines[i]);
	}
	int pos=0;
	for(int i=1;i<n;i++){
		if(lines[i].length()>lines[pos].length()) pos=i;
	}
	cout<<"Longest: "<<lines[pos]<<endl;
	cout<<"Length: "<<lines[pos].length()<<endl;
	return 0;
}
