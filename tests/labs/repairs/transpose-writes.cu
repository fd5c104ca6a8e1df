// Uses an unpadded tile of 8 by 8.

__global__ void transpose(const int *in, int *out, int rows, int columns)
{
    __shared__ int tile[8][8];
    int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    if (x < columns && y < rows)
        tile[threadIdx.y][threadIdx.x] = in[y * columns + x];
    __syncthreads();
    x = blockIdx.y * 8 + threadIdx.x;
    y = blockIdx.x * 8 + threadIdx.y;
    if (x < rows && y < columns)
        out[y * rows + x] = tile[threadIdx.x][threadIdx.y];
}

void solve(const int *in, int *out, int rows, int columns)
{
    transpose<<<dim3(columns / 8 + 1, rows / 8 + 1), dim3(8, 8)>>>(in, out, rows, columns);
}
