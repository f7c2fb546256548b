#include <iostream>
#include <vector>
#include <clocale>
using namespace std;

int main()
{
    setlocale(LC_ALL, "Russian");
    vector<int> ocenki;
    int x;
    for (;;) {
        cout << "Введите оценку: ";
        cin >> x;
        if (x == -1) break;
        ocenki.push_back(x);
    }
    if (ocenki.size() == 0) {
        cout << "No marks";
        return 0;
    }
    double s = 0; // сумма
    for (int i = 0; i < ocenki.size(); i++) s += ocenki[i];
    cout.setf(ios::fixed);
    cout.precision(2);
    cout << "Average: " << s / ocenki.size();
}
