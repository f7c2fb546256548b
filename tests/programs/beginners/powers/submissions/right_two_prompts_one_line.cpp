#include <iostream>
#include <iomanip>
#include <fstream>
using namespace std;

int main()
{
    long long A, B;
    cout << "A = ";
    cin >> A;
    cout << "B = ";
    cin >> B;
    cout << "\n\n";
    cout << setw(5) << "n" << setw(10) << "square" << setw(14) << "cube" << endl;
    for (long long n = A; n <= B; ++n)
    {
        cout << setw(5) << n;
        cout << setw(10) << n * n;
        cout << setw(14) << n * n * n << endl;
    }
    return 0;
}
