#include <iostream>
#include <cstring>
using namespace std;

int main(){
    char buf[82], ans[82];
    int n, len = 0;
    cout << "行数を入力してください＞";
    cin >> n;
    for(int i = 1; i <= n; i++){
        cout << i << "行目＞";
        cin >> ws;
        cin.getline(buf, 82);
        if((int)strlen(buf) >= len){
            len = strlen(buf);
            strcpy(ans, buf);
        }
    }
    cout << "Longest: " << ans << "\n";
    cout << "Length: " << len << "\n";
    return 0;
}
