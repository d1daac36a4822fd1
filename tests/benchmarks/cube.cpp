// Traveling Cube as a contestant solves it. Prints each answer, or -1.
#include <cstdio>
#include <cstring>

const int DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1};
const char FACES[] = "rcgmby";  // a face's opposite is its number ^ 1
struct Cube { char row, col, top, north, east, stage; };
char board[31][32], order[8];
int rolls[30][30][6][6][7];
Cube queue[30 * 30 * 24 * 7];

int solve(int rows, int cols) {
    memset(rolls, -1, sizeof rolls);
    int head = 0, tail = 0;
    auto visit = [&](Cube to, int time) {
        int &known = rolls[to.row][to.col][to.top][to.north][to.stage];
        if (known >= 0) return;
        known = time;
        queue[tail++] = to;
    };
    for (char row = 0; row < rows; row++)
        for (char col = 0; col < cols; col++)
            if (board[row][col] == '#') visit({row, col, 0, 2, 4, 0}, 0);
    while (head < tail) {
        Cube at = queue[head++];
        int time = rolls[at.row][at.col][at.top][at.north][at.stage];
        if (at.stage == 6) return time;
        for (int way = 0; way < 4; way++) {
            Cube to = at;
            to.row += DOWN[way], to.col += RIGHT[way];
            if (to.row < 0 || to.row >= rows || to.col < 0 || to.col >= cols) continue;
            if (way == 0) to.top = at.north ^ 1, to.north = at.top;
            if (way == 1) to.top = at.east ^ 1, to.east = at.top;
            if (way == 2) to.top = at.north, to.north = at.top ^ 1;
            if (way == 3) to.top = at.east, to.east = at.top ^ 1;
            char tile = board[to.row][to.col];
            if (tile != 'w' && tile != '#') {
                if (tile != order[at.stage] || tile != FACES[to.top]) continue;
                to.stage++;
            }
            visit(to, time + 1);
        }
    }
    return -1;
}

int main() {
    int rows, cols;
    while (scanf("%d %d", &cols, &rows) == 2 && cols) {
        for (int row = 0; row < rows; row++) scanf("%s", board[row]);
        scanf("%s", order);
        printf("%d\n", solve(rows, cols));
    }
}
