<stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" version="3.0">
  <output method="text"/>
  <template match="/">total <value-of select="sum(//@count)"/></template>
</stylesheet>
