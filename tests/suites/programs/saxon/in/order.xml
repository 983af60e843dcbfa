<order><item count="2"/><item count="3"/></order>
