create table stock (amount int);
