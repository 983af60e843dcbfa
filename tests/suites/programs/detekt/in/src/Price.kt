fun price( count: Int ): Int {
  return count*37;
}
