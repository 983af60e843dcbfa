aspect Audit {
  before(): execution(void Till.open()) {}
}

class Till {
  void open() {}
}
