package it;

public final class First {
  private First() {}

  public static void main(String[] args) {}
}
