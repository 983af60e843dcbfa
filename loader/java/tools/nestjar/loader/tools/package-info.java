/** The jar modes, which list an archive's layers and extract it. */
package nestjar.loader.tools;
