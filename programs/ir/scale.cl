// Each reading has 24 bits, under some flags.
kernel void scale(global const ulong *in, global const ulong *gain, global ulong *sums) {
  uint i = __builtin_amdgcn_workitem_id_x();
  ulong a = in[i] & 0xffffff;
  ulong b = gain[i] & 0xffffff;
  sums[i] += a * b;
}
