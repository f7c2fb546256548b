#include <iostream>
#include <iomanip>
#include <cmath>

using namespace std;

int main()
{
    double mark, total = 0;
    int howMany = 0;
    cout << "Please enter the first mark" << endl;
    cin >> mark;
    while (mark != -1)
    {
        total = total + mark;
        howMany = howMany + 1;
        cout << "Please enter another mark or -1" << endl;
        cin >> mark;
    }
    if (howMany > 0)
        cout << "Average: " << setprecision(2) << total / howMany << endl;
    else
        cout << "No marks" << endl;
    return 0;
}
