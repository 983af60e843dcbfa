insert into stock values (5);
