// The Monocycle as a contestant solves it. Prints each answer, or -1.
#include <cstdio>
#include <cstring>

const int MOST = 1002, DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1};
struct Rider { short row, col; char heading, color; };
char board[MOST][MOST];
int seconds[MOST * MOST][4][5];
Rider queue[MOST * MOST * 20];

int solve(int rows, int cols) {
    memset(seconds, -1, sizeof seconds[0] * rows * cols);
    int head = 0, tail = 0;
    auto visit = [&](int row, int col, int heading, int color, int time) {
        int &known = seconds[row * cols + col][heading][color];
        if (known >= 0) return;
        known = time;
        queue[tail++] = {(short)row, (short)col, (char)heading, (char)color};
    };
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (board[row][col] == 'S') visit(row, col, 0, 0, 0);
    while (head < tail) {
        Rider at = queue[head++];
        int time = seconds[at.row * cols + at.col][at.heading][at.color];
        if (board[at.row][at.col] == 'T' && at.color == 0) return time;
        int row = at.row + DOWN[at.heading], col = at.col + RIGHT[at.heading];
        if (row >= 0 && row < rows && col >= 0 && col < cols && board[row][col] != '#')
            visit(row, col, at.heading, (at.color + 1) % 5, time + 1);
        visit(at.row, at.col, (at.heading + 3) % 4, at.color, time + 1);
        visit(at.row, at.col, (at.heading + 1) % 4, at.color, time + 1);
    }
    return -1;
}

int main() {
    int rows, cols;
    while (scanf("%d %d", &rows, &cols) == 2 && rows) {
        for (int row = 0; row < rows; row++) scanf("%s", board[row]);
        printf("%d\n", solve(rows, cols));
    }
}
