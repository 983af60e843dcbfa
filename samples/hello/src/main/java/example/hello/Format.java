package example.hello;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.cbor.CBORMapper;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.javaprop.JavaPropsMapper;
import tools.jackson.dataformat.smile.SmileMapper;
import tools.jackson.dataformat.toml.TomlMapper;
import tools.jackson.dataformat.xml.XmlMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A way to write maps, lists and values as bytes. */
enum Format {
  CBOR,
  CSV,
  JSON,
  PROPERTIES,
  SMILE,
  TOML,
  XML,
  YAML;

  static Format of(String fileName) {
    String name = fileName.toUpperCase(Locale.ROOT).replaceFirst("\\.YML$", ".YAML");
    for (Format format : values()) {
      if (name.endsWith("." + format)) {
        return format;
      }
    }
    throw new IllegalArgumentException("the name " + fileName + " does not tell its format");
  }

  Object read(InputStream input) {
    if (this == CSV) {
      return mapper()
          .readerFor(Map.class)
          .with(CsvSchema.emptySchema().withHeader())
          .readValues(input)
          .readAll();
    }
    return mapper().readValue(input, Object.class);
  }

  byte[] write(Object data) {
    return switch (this) {
      case CSV -> mapper().writer(columnsOf(data)).writeValueAsBytes(data);
      case JSON ->
          (mapper().writerWithDefaultPrettyPrinter().writeValueAsString(data) + "\n")
              .getBytes(StandardCharsets.UTF_8);
      case XML ->
          mapper().writerWithDefaultPrettyPrinter().withRootName("data").writeValueAsBytes(data);
      default -> mapper().writeValueAsBytes(data);
    };
  }

  private static CsvSchema columnsOf(Object data) {
    if (!(data instanceof List<?> rows
        && !rows.isEmpty()
        && rows.get(0) instanceof Map<?, ?> row)) {
      throw new IllegalArgumentException("only a list of records can be written as CSV");
    }
    CsvSchema.Builder schema = CsvSchema.builder().setUseHeader(true);
    row.keySet().forEach(column -> schema.addColumn(column.toString()));
    return schema.build();
  }

  private ObjectMapper mapper() {
    return switch (this) {
      case CBOR -> new CBORMapper();
      case CSV -> new CsvMapper();
      case JSON -> new JsonMapper();
      case PROPERTIES -> new JavaPropsMapper();
      case SMILE -> new SmileMapper();
      case TOML -> new TomlMapper();
      case XML -> new XmlMapper();
      case YAML -> new YAMLMapper();
    };
  }
}
