#include <iostream>
using namespace std;

int main()
{
    int h;
    cout << "Height of the pyramid (1-20): ";
    cin >> h;
    for (int row = 0; row < h; row++)
    {
        for (int col = 0; col < 2 * h - 1; col++)
        {
            if (col >= h - 1 - row && col <= h - 1 + row)
                cout << '*';
            else
                cout << ' ';
        }
        cout << '\n';
    }
    cout << "Press Enter to close this window...";
    cin.ignore();
    cin.get();
    return 0;
}
