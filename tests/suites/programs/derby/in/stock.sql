connect 'jdbc:derby:memory:shop;create=true';
create table stock (amount int);
insert into stock values (2), (3);
select sum(amount) from stock;
