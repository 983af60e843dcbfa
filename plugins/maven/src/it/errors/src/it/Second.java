package it;

public final class Second {
  private Second() {}

  public static void main(String[] args) {}
}
