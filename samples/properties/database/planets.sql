CREATE TABLE planet (name VARCHAR PRIMARY KEY, moons INT);
INSERT INTO planet VALUES ('Venus', 0), ('Earth', 1), ('Mars', 2);
