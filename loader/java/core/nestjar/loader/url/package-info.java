/** URLs for what is in jars, spelled as Spring Boot spells them, because frameworks expect that. */
package nestjar.loader.url;
